/* Running a game from the GM's site: ticks, dice buttons, the scene list and the side pane. Python supplies the data
   (generator/publish/tonight/views.py). Under `serve`, desk.js replaces the members of `gamerunner.table.use`. */
(() => {
  const { element, recall, remember, root } = gamerunner;
  const byId = (id) => document.getElementById(id);
  const all = (selector, within = document) => [...within.querySelectorAll(selector)];
  const letters = (text) => text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "");
  const site = new URL(root || ".", location).pathname;
  let data = {};
  let opener = null;

  /** Without `serve`, the browser keeps each value until the note itself says something new. */
  const use = {
    value(name, inNote) {
      const [was, now] = JSON.parse(recall(`tick ${site} ${name}`)) ?? [];
      return was === inNote ? now : inNote;
    },
    tick: (task, done) => keep(`${data.note} ${task.key}`, task.done, done),
    wound: ({ who, track, marked }, now) => keep(`${who} ${track}`, Number(marked), now),
    note: (path) => fromTemplate("note", path),
    test: (test) => fromTemplate("test", test.roll),
    /** Adds what only the desk has. */
    decorate() {
      const [prose] = all("main > .sheet, main .prose");
      const hasTicks = data.tasks?.length || data.fights?.length || data.tracks?.length;
      if (hasTicks && !document.querySelector("main .not-saved")) prose?.before(notSaved());
    },
  };

  function keep(name, inNote, now) {
    remember(`tick ${site} ${name}`, JSON.stringify([inNote, now]));
    decorate();
  }

  function notSaved() {
    const words = "Ticks and wounds are kept in this browser only. They are not in your notes. To save them there, use ";
    return element("p", { className: "not-saved" }, words, element("code", {}, "gamerunner serve"), ".");
  }

  function fromTemplate(kind, name) {
    const content = all(`template[data-${kind}]`).find((one) => one.dataset[kind] === name).content.cloneNode(true);
    [...all(".wounds", content)].at(-1)?.after(notSaved());
    openPane(content);
  }

  function openPane(...content) {
    const pane = byId("gr-pane");
    byId("gr-pane-body").replaceChildren(...content);
    pane.hidden = false;
    document.documentElement.classList.add("with-pane");
    const tracks = all(".wounds", pane).map((one) => one.dataset.track);
    for (const block of all(".block-track", pane)) block.hidden = tracks.includes(block.firstElementChild.textContent);
    decorate();
    if (!opener) return;
    pane.scrollTop = 0;
    pane.focus({ preventScroll: true });
    // On a narrow screen the pane rises from below, and must not cover what was tapped.
    const covered = opener.getBoundingClientRect().bottom + 24 - pane.offsetTop;
    if (covered > 0 && !pane.offsetLeft && opener.closest("main")) {
      scrollBy({ top: covered, behavior: matchMedia("(prefers-reduced-motion)").matches ? "instant" : "smooth" });
    }
    [pane.opener, opener] = [opener, null];
  }

  function closePane() {
    const pane = byId("gr-pane");
    if (!pane || pane.hidden) return;
    pane.hidden = true;
    document.documentElement.classList.remove("with-pane");
    pane.opener?.focus({ preventScroll: true });
    pane.dispatchEvent(new Event("close"));
  }

  /** The element for each thing: the one that has its line, or else the next one with its first words.
      If as many elements as things are then left over, they are paired in order. */
  function placed(things = [], drawn, listed) {
    const items = all(`main ${listed}:not(.embed *)`), pairs = [], left = [];
    const starts = (item, thing, length) => letters(item.textContent).slice(0, 60).includes(letters(thing.words).slice(0, length));
    for (const thing of things) {
      let place = items.findIndex((item) => item.matches(`${drawn}[data-line="${thing.line}"]`) && starts(item, thing, 8));
      if (place < 0) place = items.findIndex((item) => starts(item, thing, 24));
      if (place < 0) left.push(thing);
      else pairs.push([items.splice(place, 1)[0], thing]);
    }
    return left.length === items.length ? [...pairs, ...left.map((thing, place) => [items[place], thing])] : pairs;
  }

  function checkbox(box, label, checked, onclick) {
    Object.assign(box, { role: "checkbox", tabIndex: 0, ariaLabel: label, ariaChecked: String(checked), onclick });
  }

  function wireTask([item, task]) {
    const done = use.value(`${data.note} ${task.key}`, task.done);
    let box = item.querySelector(":scope > .tick, .scene-tick");
    if (!box) item.prepend(box = element("span", { className: "tick" }));
    item.classList.add("tickable");
    item.classList.toggle("done", done);
    item.dataset.task = task.key;
    checkbox(box, task.words, done, () => use.tick(task, !done));
  }

  /** Tapping a box marks it and all before it. Tapping the last marked box clears it. */
  function wireTrack(group) {
    const marked = use.value(`${group.dataset.who} ${group.dataset.track}`, Number(group.dataset.marked));
    all(".box, .scene-box", group).forEach((box, place) => {
      box.classList.toggle("marked", place < marked);
      const label = box.textContent.trim() || `Box ${place + 1}`;
      checkbox(box, label, place < marked, () => use.wound(group.dataset, place + 1 === marked ? place : place + 1));
    });
  }

  function describe(group, { who, name, title, marked }) {
    Object.assign(group.dataset, { who, track: title, marked });
    Object.assign(group, { role: "group", ariaLabel: name ?? title });
  }

  /** A scene's boxes come from its words. Where the fighter's note says otherwise, the note is right. */
  function describeFoe(track, foe) {
    if (foe.boxes?.length === 0) return track.replaceChildren(foe.condition);
    if (foe.boxes && foe.boxes.length !== track.children.length) {
      track.replaceChildren(...foe.boxes.map((label) => element("span", { className: "scene-box" }, label || "\u00a0")));
    }
    describe(track, foe);
  }

  /** Adds a button once, however often the page is decorated. */
  function addButton(parent, className, label, onclick) {
    let button = parent.querySelector(`:scope > .${className}`);
    if (!button) parent.append(" ", button = element("button", { type: "button", className: `small ${className}` }));
    return Object.assign(button, { textContent: label, onclick });
  }

  function addSpots() {
    const picture = all("main img").find((one) => data.picture && decodeURI(one.src).endsWith(data.picture));
    if (!picture || picture.closest(".spotted")) return;
    const frame = element("span", { className: "spotted" });
    picture.replaceWith(frame);
    frame.append(picture, ...data.spots.map(([x, y, anchor, title]) => element("a", {
      href: `#${anchor}`, ariaLabel: title, title, style: `left: ${x}%; top: ${y}%`,
    })));
  }

  function decorate() {
    data = JSON.parse(byId("gr-tonight")?.textContent ?? "{}");
    placed(data.tasks, ".scene-clue", ":is(li.task, .scene-clue)").forEach(wireTask);
    for (const [item, test] of placed(data.tests, "tr", ":is(li, .scene-tests tr)")) {
      addButton(item.querySelector(".scene-roll") ?? item, "test-dice", "Roll", () => use.test(test));
    }
    const fights = placed(data.fights, ".scene-fight", ":is(li, .scene-fight)");
    for (const [item, fight] of fights) {
      all(".scene-foe", item).forEach((foe, place) => {
        const tracks = all(".scene-track", foe), usual = tracks.filter((one) => one.title === tracks[0].title);
        usual.forEach((track, row) => fight.foes[place]?.[row] && describeFoe(track, fight.foes[place][row]));
      });
    }
    for (const track of data.tracks ?? []) {
      const block = all("main > .sheet .block-track").find((one) => one.firstElementChild.textContent === track.title);
      if (block) describe(block.querySelector(".track"), track);
    }
    all("[data-marked]").forEach(wireTrack);
    addSpots();
    use.decorate(fights);
  }

  function markScene() {
    const links = all("#gr-scenes a");
    const tops = links.map((link) => byId(link.getAttribute("href").slice(1))?.getBoundingClientRect().top);
    const current = tops.findLastIndex((top) => top < innerHeight / 3);
    if (links[current]?.ariaCurrent) return;
    links.forEach((link, place) => { link.ariaCurrent = place === current ? "location" : null; });
    byId("gr-scenes")?.scrollTo({ left: (links[current]?.offsetLeft ?? 0) - 120 });
  }

  document.addEventListener("click", (event) => {
    const { target } = event, link = target.closest("main a[href]");
    if (!target.closest("#gr-pane")) opener = target.closest("a, button");
    const path = link && data.panes?.[decodeURIComponent(link.pathname.slice(site.length))];
    if (target.matches("#gr-pane > .closes")) closePane();
    if (!path || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    use.note(path);
  }, true);

  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape" && !document.querySelector("dialog[open]")) closePane();
    if (event.key !== " " || event.target.role !== "checkbox") return;
    event.preventDefault();
    event.target.click();
  });

  addEventListener("scroll", markScene, { passive: true });
  addEventListener("storage", decorate);
  gamerunner.ready(decorate);
  gamerunner.table = { use, decorate, openPane, closePane, addButton, data: () => data };
})();
