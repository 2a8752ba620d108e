/* Keeps a page up to date under `serve`. It only reads: players' pages have this script too. */
(() => {
  const PLACE = "gamerunner-place";
  const { look } = document.currentScript.dataset;
  let { version, plans } = document.currentScript.dataset;
  /** The page as the server last sent it, and the element on show for each of its nodes. Scripts add to the latter. */
  let sent = document.body.cloneNode(true);
  const shown = new WeakMap();
  let updating = Promise.resolve();

  function pair(copy, real) {
    shown.set(copy, real);
    copy.childNodes.forEach((child, place) => pair(child, real.childNodes[place]));
  }

  function handOver(old, now) {
    shown.set(now, shown.get(old));
    old.childNodes.forEach((child, place) => handOver(child, now.childNodes[place]));
  }

  /** Changes only what differs. It is false if that needs the page's other scripts to start again. */
  function patch(old, now) {
    const real = shown.get(old);
    if (old.isEqualNode(now)) return handOver(old, now), true;
    if (old.matches?.(".map")) return false;
    shown.set(now, real);
    if (old.id === "gr-tree") return true; // Its own script grows it again.
    if (!old.tagName) return real.data = now.data, true;
    for (const name of new Set([...old.getAttributeNames(), ...now.getAttributeNames()])) {
      const value = now.getAttribute(name);
      if (value !== old.getAttribute(name)) value === null ? real.removeAttribute(name) : real.setAttribute(name, value);
    }
    const was = [...old.childNodes], is = [...now.childNodes];
    let next = null;
    while (was.length && is.length && was.at(-1).isEqualNode(is.at(-1))) {
      next = shown.get(was.at(-1));
      handOver(was.pop(), is.pop());
    }
    while (was.length && is.length && was[0].nodeName === is[0].nodeName) if (!patch(was.shift(), is.shift())) return false;
    for (const gone of was) shown.get(gone).remove();
    for (const added of is) {
      if (added.matches?.("img, .map") || added.querySelector?.("img, .map")) return false;
      const made = document.importNode(added, true);
      pair(added, made);
      real.insertBefore(made, next?.parentNode === real ? next : null);
    }
    return true;
  }

  function load(address) {
    sessionStorage.setItem(PLACE, JSON.stringify([new URL(address).pathname, scrollY]));
    if (new URL(address).pathname === location.pathname) location.reload();
    else location.replace(address);
  }

  async function update() {
    const answer = await fetch(location.pathname);
    const page = new DOMParser().parseFromString(await answer.text(), "text/html");
    const live = page.querySelector("script#gr-live")?.dataset;
    if (!live) throw new Error("The server sent no page.");
    version = live.version;
    const problems = (body) => body.querySelector(":scope > #gr-problems");
    if ("keep" in live) {
      const body = sent.cloneNode(true);
      problems(body).replaceWith(problems(page.body));
      page.body.replaceWith(body);
    } else if (answer.redirected || live.look !== look) return load(answer.url);
    else document.title = page.title;
    if (!patch(sent, page.body)) return load(answer.url);
    sent = page.body;
    dispatchEvent(new Event("gamerunner-updated"));
    if (typeof gamerunner !== "undefined") gamerunner.reload(); // The search index.
    if (plans !== live.plans) dispatchEvent(new Event("gamerunner-replanned"));
    plans = live.plans;
  }

  function heard(latest) {
    updating = updating.then(() => latest !== version && !document.hidden && update()).catch(() => pause(1000));
    return updating;
  }

  const pause = (time) => new Promise((resolve) => setTimeout(resolve, time));
  const others = new BroadcastChannel("gamerunner-live");

  /** A browser keeps only six connections to a server, so one tab at a time waits for news, and tells the others. */
  async function listen() {
    if (document.hidden) return;
    const stop = new AbortController();
    document.addEventListener("visibilitychange", () => stop.abort(), { signal: stop.signal });
    try {
      const latest = await (await fetch(`/live/changed?${version}`, { signal: stop.signal })).text();
      others.postMessage(latest);
      await heard(latest);
    } catch {
      if (!stop.signal.aborted) await pause(500);
    }
    stop.abort();
  }

  async function follow() {
    for (;;) {
      if (document.hidden) await new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));
      fetch("/live/changed").then((answer) => answer.text()).then(heard, () => {});
      await navigator.locks.request("gamerunner-live", async () => { while (!document.hidden) await listen(); });
    }
  }

  pair(sent, document.body);
  others.onmessage = ({ data }) => heard(data);
  const [path, top] = JSON.parse(sessionStorage.getItem(PLACE)) ?? [];
  sessionStorage.removeItem(PLACE);
  if (path === location.pathname) addEventListener("load", () => scrollTo({ top }));
  // The desk looks for this, to know whether the players' window is open.
  if (location.pathname.startsWith("/show/")) navigator.locks.request("gamerunner-window", { mode: "shared" }, () => new Promise(() => {}));
  follow();
})();
