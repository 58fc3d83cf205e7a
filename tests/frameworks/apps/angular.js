import "@angular/compiler";
import { Component, provideZoneChangeDetection, provideZonelessChangeDetection, signal } from "@angular/core";
import { bootstrapApplication } from "@angular/platform-browser";

class App {
  extra = signal(false);
  armed = signal(false);
  late = signal(false);
  mode = window.Zone ? "with zone.js" : "without zone.js";

  later() {
    setTimeout(() => this.late.set(true), 600);
  }
}

const template = `
    <button (click)="extra.set(true)">Show</button><button (click)="extra.set(false)">Hide</button>
    <button (click)="armed.set(true)">Arm</button><button [disabled]="!armed()">Fire</button>
    <button (click)="later()">Later</button><button (click)="armed.set(armed())">Nothing</button>
    @if (extra()) { <button>Extra</button> } @if (late()) { <button>Late</button> }
    <button #trigger>Defer</button><p>{{ mode }}</p>
    @defer (on interaction(trigger)) { <button>Deferred</button> } @placeholder (minimum 300ms) { <p>Not yet</p> }`;

bootstrapApplication(Component({ selector: "#app", template })(App), {
  providers: [window.Zone ? provideZoneChangeDetection() : provideZonelessChangeDetection()],
});
