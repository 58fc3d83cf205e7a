/** The result of a made-up run of any size, in which each state has its share of the endpoints. */
export function largeResult(stateCount, endpointCount) {
  const origin = "http://app.test";
  const range = (count) => Array.from({ length: count }, (_, n) => n);
  const roles = ["admin", "member"];
  const states = range(stateCount).map((n) => ({
    ...{
      id: `s${n + 1}`,
      pattern: `${origin}/part${n}/{id}`,
      url: `${origin}/part${n}/7`,
      title: `Part ${n}`,
      status: 200,
    },
    ...{ depth: 1, parent: n > 0 ? `s${Math.ceil(n / 4)}` : undefined, roles, way: [], steps: [], checks: [] },
    controls: range(40).map((at) => ({ name: `button "Action ${at}"`, roles })),
  }));
  const actions = range(endpointCount).map((n) => {
    const to = states[n % stateCount];
    const description = `click link "Part ${n % stateCount}"`;
    return {
      id: `a${n}`,
      role: "admin",
      from: to.parent ?? "s1",
      to: to.id,
      description,
      steps: [description],
      appeared: [],
      vanished: [],
    };
  });
  const endpoints = actions.map(({ id, from, description }, n) => ({
    ...{
      method: n % 3 ? "GET" : "POST",
      pattern: `${origin}/api/kind${n}/{id}`,
      url: `${origin}/api/kind${n}/7`,
      count: 1,
    },
    ...{ examples: [`${origin}/api/kind${n}/7`], parameters: ["page", "limit"], fields: [], status: 200 },
    ...{ statuses: { admin: [200], member: [n % 5 ? 200 : 403] }, causedBy: { action: id, state: from, description } },
  }));
  const heldBack = range(135).map((n) => ({
    what: `click button "Delete ${n}"`,
    reason: n % 3 ? "destructive" : "other-origin",
    role: roles[n % 2],
    state: "s1",
  }));
  const none = { states: [], controls: [], endpoints: [] };
  return {
    ...{
      version: 1,
      startUrl: `${origin}/`,
      startedAt: "2031-03-10T10:30:00Z",
      seconds: 600,
      stopReason: "max-time",
      complete: false,
    },
    ...{ notes: [], findings: [], states, actions, endpoints, heldBack, sampledOut: [], failures: [], changes: [] },
    left: [{ role: "admin", state: "s1", count: 2763, tasks: ['click button "Later"'] }],
    roles: roles.map((name) => ({
      name,
      stopReason: "max-time",
      loginsRenewed: 0,
      signIn: [],
      has: none,
      lacks: none,
      untried: none,
      crossCheck: { tried: 2, left: 3 },
    })),
    stats: { skips: 0, scans: 0, fullScans: 0, tokensRead: 0, tokensSaved: 9, tasksSampledOut: 0, tasksLeft: 2763 },
  };
}
