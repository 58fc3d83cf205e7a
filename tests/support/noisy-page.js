import { randomUUID } from "node:crypto";

const STORIES = 12;
/** A flourish in each story, and a banner after it. */
export const DECORATIVE_IMAGES = 2 * STORIES;

const times = (count, write) => Array.from({ length: count }, (_, n) => write(n)).join("");

/** A news page whose adverts, trackers, ids and session are different on each load. Gives its URL. */
export function addNoisyPage(site) {
  const frame = site.crossSite(site.add('<img src="dot.svg" alt=""><p>Sunny spells.</p><a href="/week">This week</a>'));
  const advert = () =>
    `<div class="ad-slot"><img src="banner-${randomUUID()}.svg">Offer ${randomUUID().slice(0, 8)}</div>`;
  const story = (n) => `
    <article class="fade-in"><div class="animated"><img src="flourish.svg" alt=""></div>
      <h2>Story ${n}</h2><p class="lead">The allotment society met again, and agreed on a rota for watering.</p>
      <a href="/story/${n}?sessionid=${randomUUID()}">Read story ${n}</a></article>${advert()}`;
  return site.add((_, response) =>
    response.writeHead(200, { "content-type": "text/html" }).end(`<!doctype html><title>Allotment News</title>
      <style>@keyframes fade { from { opacity: .5 } } .fade-in, .animated { animation: fade 1s infinite }</style>
      <h1>Allotment News</h1><img src="leek.svg" alt="A prize leek">
      ${times(STORIES, story)}
      <div class="ad-slot">Spades for life <a href="/spades">See the spades</a></div>
      <form onsubmit="this.after('Welcome back'); return false"><label>Name <input id="${randomUUID()}" data-testid="name"></label>
        <label>Password <input type="password"></label><button id="sign-in">Sign in</button></form>
      <iframe title="Weather" src="${frame}?cb=${Math.random()}"></iframe>
      <iframe width="0" height="0" src="/reply?uid=${randomUUID()}"></iframe>`),
  );
}
