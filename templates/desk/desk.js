/* The desk. It sends forms to Python and shows what comes back (generator/publish/desk/desk.py). It knows no rules. */
(() => {
  const { element, table } = gamerunner;
  const DOUBLE_TAP = 400, NEAR = 24, SAYING = 5000, STATE = "gamerunner-desk";
  const all = (selector, within = document) => [...within.querySelectorAll(selector)];
  const read = () => JSON.parse(document.querySelector("script#gr-desk").textContent);
  const [pane, dock, said] = ["aside#gr-pane", "nav#gr-dock", "div#gr-said"].map((one) => document.querySelector(`body > ${one}`));
  const undo = dock.querySelector('[data-panel="undo"]');
  if (!pane) return dock.remove();
  /** The open panel's name, and each panel's last form and result. They outlast a reload, and a restart of `serve`. */
  const state = JSON.parse(sessionStorage.getItem(STATE)) ?? { open: "", forms: {}, results: {} };
  let { last } = read();
  let queue = Promise.resolve(), drawing = 0, drawn = "", lastTap = {}, sayingUntil = 0, typing = 0;

  async function post(fields) {
    try {
      const answer = await fetch("/desk/ask", { method: "POST", headers: { "X-Desk-Token": read().token }, body: fields });
      const reply = answer.ok ? await answer.json() : { faults: [await answer.text()], last };
      setLast(reply.last);
      return reply;
    } catch {
      return { faults: ["The desk does not answer. Is gamerunner serve still running?"] };
    }
  }

  function command(fields) {
    const sent = new URLSearchParams(fields);
    sent.set("id", crypto.randomUUID());
    return post(sent);
  }

  function setLast(change) {
    last = change;
    Object.assign(undo, { disabled: !last, title: last?.label ?? "" });
  }

  function say(words, isFault, ...buttons) {
    clearTimeout(sayingUntil);
    said.className = isFault ? "fault" : "";
    said.replaceChildren(...(words ? [element("p", {}, words), ...buttons] : []));
    if (!isFault) sayingUntil = setTimeout(say, SAYING, "");
  }

  function askButton(label, fields) {
    const button = element("button", { type: "button" }, label);
    button.dataset.ask = new URLSearchParams(fields);
    return button;
  }

  /** The open panel's form, with some fields replaced. Naming a panel starts it afresh. */
  function formWith(changes) {
    const asked = new URLSearchParams(changes), form = pane.querySelector("form");
    const fields = new URLSearchParams(form && state.open && !asked.has("panel") ? new FormData(form) : "");
    for (const name of new Set(asked.keys())) fields.delete(name);
    for (const [name, value] of asked) fields.append(name, value);
    return fields;
  }

  /** A panel that `isFresh` forgets its folds and its place. With `ifChanged`, one that would be the same is left alone. */
  async function draw(fields, { isFresh, ifChanged } = {}) {
    fields.delete("do"); // A stored form could have been written by a players' page, and drawing must never act.
    const turn = ++drawing, name = fields.get("panel"), reply = await post(fields);
    if (turn !== drawing) return;
    if (reply.faults) return say(reply.faults.join("\n"), true);
    if (ifChanged && reply.html === drawn) return;
    drawn = reply.html;
    const form = element("form", { className: `desk desk-${name}`, innerHTML: reply.html });
    form.append(element("input", { type: "hidden", name: "panel", value: name }));
    const old = !isFresh && pane.querySelector("form"), focused = old && old.contains(document.activeElement) && document.activeElement;
    for (const fold of old ? all("details", old) : []) {
      const twin = all("details", form).find((one) => one.id === fold.id);
      if (twin) twin.open = fold.open;
    }
    if (isFresh) delete state.results[name];
    const top = isFresh ? 0 : pane.scrollTop;
    state.open = name;
    state.forms[name] = String(new URLSearchParams(new FormData(form)));
    showResult(form);
    table.openPane(form);
    pane.scrollTop = top;
    if (focused) refocus(focused, form);
    remember();
    all("[data-later]", form).forEach((slot) => fillLater(slot, old));
  }

  function refocus(old, form) {
    const identity = (one) => [one.type, one.name || one.textContent, one.type === "checkbox" && one.value, one.closest("[role=group]")?.ariaLabel].join();
    const now = all("input, select, button, summary, [role=checkbox]", form).find((one) => identity(one) === identity(old)) ?? pane;
    now.focus({ preventScroll: true });
    if (old.selectionStart == null || now === pane) return;
    now.value = old.value;
    now.setSelectionRange(old.selectionStart, old.selectionEnd);
  }

  /** Slow answers, such as a fight's odds, come after their panel. The last one stands in meanwhile. */
  async function fillLater(slot, oldForm) {
    slot.textContent = (oldForm && oldForm.querySelector("[data-later]")?.textContent) || slot.textContent;
    slot.ariaBusy = "true";
    await new Promise((resolve) => setTimeout(resolve, 150));
    if (!slot.isConnected) return;
    const reply = await command(formWith(slot.dataset.later));
    Object.assign(slot, { textContent: reply.told ?? reply.faults.join("\n"), ariaBusy: null });
  }

  function showResult(form) {
    const slot = form?.querySelector("[data-result]");
    const lines = state.results[state.open]?.split("\n").filter(Boolean).map((line) => element("span", {}, line)) ?? [];
    slot?.replaceChildren(...(lines.length ? [element("output", {}, ...lines)] : []));
    return slot;
  }

  function remember() {
    sessionStorage.setItem(STATE, JSON.stringify(state));
    for (const button of dock.children) button.ariaCurrent = button.dataset.panel === state.open ? "true" : null;
  }

  async function run(changes, button) {
    const fields = formWith(changes), asked = fields.get("do"), panel = state.open;
    if (!asked) {
      if (panel !== "fight") delete state.results[panel];
      return draw(fields, { isFresh: new URLSearchParams(changes).has("panel") });
    }
    if (asked === "show" && fields.get("handout")) openWindow();
    if (asked === "build") say("Building…");
    const reply = await command(fields);
    if (reply.faults) {
      say(reply.faults.join("\n"), true, ...(reply.stuck ? [askButton("Leave it", { do: "skip", change: last.number })] : []));
      return table.decorate();
    }
    say(reply.said, false, ...(reply.saved && last ? [askButton("Undo", { do: "undo", change: last.number })] : []));
    // The sites take a moment to follow a reveal, and the panel waits for them.
    if (asked === "reveal" && button.ariaPressed) button.ariaPressed = String(!fields.get("back"));
    if (reply.told || asked === "undo") {
      state.results[panel] = reply.told;
      if (panel === state.open) showResult(pane.querySelector("form"))?.scrollIntoView({ block: "nearest" });
    }
    if (!state.open || panel !== state.open) return;
    await draw(formWith(reply.form), { isFresh: "panel" in reply.form });
    if (asked === "roll") pane.querySelector(".rolled")?.scrollIntoView({ block: "start" });
  }

  /** Requests go one after another, each with the form as the last one left it. A build takes its own time. */
  function ask(changes, button) {
    if (button) button.ariaBusy = "true";
    const work = () => run(changes, button).finally(() => button && (button.ariaBusy = null));
    if (new URLSearchParams(changes).get("do") === "build") work();
    else queue = queue.then(work).catch(reportError);
  }

  async function openWindow() {
    const { held } = await navigator.locks.query();
    if (!held.some(({ name }) => name === "gamerunner-window")) open("/show/", "_blank", "noopener,popup,width=900,height=800");
  }

  function addSecretButtons() {
    const { note, secrets } = read();
    const blocks = secrets.filter(({ key }) => key.startsWith("block-"));
    const callouts = all("main :is(.callout.secret, .callout-revealed):not(.embed *)");
    for (const secret of secrets) {
      const clue = all("main [data-task]").find((one) => one.dataset.task === secret.key);
      const callout = callouts.length === blocks.length && callouts[blocks.indexOf(secret)];
      const holder = clue ? clue.querySelector("td") ?? clue : callout;
      if (!holder) continue;
      const label = secret.known ? "Known" : secret.told ? "Known to some" : "Reveal";
      const button = table.addButton(holder, "tells", label, () => ask({ panel: "reveal", note, secret: secret.key }));
      button.classList.toggle("known", label !== "Reveal");
    }
  }

  Object.assign(table.use, {
    value: (name, inNote) => inNote,
    tick: (task, done) => ask({ do: "tick", note: table.data().note, task: task.key, done: done ? "1" : "" }),
    wound: ({ who, track }, marked) => ask({ do: "wound", who, track, marked }),
    note: (note) => ask({ panel: "note", note }),
    test: (test) => ask({ panel: "act", words: test.roll }),
    decorate(fights) {
      const { note } = read(), heading = document.querySelector("main > h1");
      for (const [item, { scene, place }] of fights) {
        table.addButton(item, "fights", "Play this fight", () => ask({ panel: "fight", note, scene, place }));
      }
      if (note && heading && !heading.nextElementSibling?.matches(".at-desk")) {
        heading.after(element("p", { className: "at-desk" }, Object.assign(askButton("Show, reveal or print", { panel: "note", note, bare: "1" }), { className: "small" })));
      }
      addSecretButtons();
    },
  });

  // The second tap of a double tap is dropped, even if it lands on a button that the first has just drawn.
  addEventListener("click", (event) => {
    const { target, timeStamp, clientX, clientY } = event;
    const acts = target.closest("[data-ask], [data-panel], [role=checkbox], .desk .chips > label");
    const isNear = Math.hypot(clientX - lastTap.clientX, clientY - lastTap.clientY) < NEAR;
    if (acts && event.detail && isNear && timeStamp - lastTap.timeStamp < DOUBLE_TAP) {
      event.preventDefault();
      return event.stopImmediatePropagation();
    }
    lastTap = { timeStamp, clientX, clientY };
  }, true);

  document.addEventListener("click", ({ target }) => {
    const button = target.closest("button[data-ask]"), name = target.closest("#gr-dock button")?.dataset.panel;
    if (button && !button.ariaBusy) ask(button.dataset.ask, button);
    else if (name === "undo") ask({ do: "undo", change: last.number });
    else if (name === state.open) table.closePane();
    else if (name === "fight" && state.forms.fight) queue = queue.then(() => resume(name)).catch(reportError);
    else if (name) ask({ panel: name, here: read().note });
    else if (said.contains(target)) say("");
  });

  /** Opens a panel as it was left, or afresh if what it held has gone. */
  async function resume(name) {
    const fields = new URLSearchParams(state.forms[name]);
    delete state.forms[name];
    if (name === "reveal") fields.set("here", read().note);
    state.open = "";
    pane.querySelector("form")?.remove();
    await draw(fields);
    if (!state.open) table.closePane();
    remember();
  }

  pane.addEventListener("change", ({ target }) => target.matches("select, [type=checkbox]") && ask({}));
  pane.addEventListener("input", ({ target }) => {
    clearTimeout(typing);
    if (target.selectionStart != null) typing = setTimeout(ask, 250, {});
  });
  pane.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !event.target.matches("input")) return;
    event.preventDefault();
    clearTimeout(typing);
    pane.querySelector("footer .main")?.click();
  });
  pane.addEventListener("close", () => { state.open = ""; drawing++; remember(); });
  addEventListener("gamerunner-updated", () => {
    setLast(read().last);
    table.decorate();
    queue = queue.then(() => state.open && draw(formWith({}), { ifChanged: state.open !== "session" })).catch(reportError);
  });

  setLast(last);
  const isReload = performance.getEntriesByType("navigation")[0]?.type === "reload";
  if (state.open && isReload) queue = resume(state.open);
  else state.open = "";
})();
