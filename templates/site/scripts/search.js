/* The search box and its list of results. */
gamerunner.ready(() => {
  const { root, words, element, excerpt } = gamerunner;
  const [box, panel, count, list] = ["search", "found", "count", "results"].map((name) => document.getElementById(`gr-${name}`));
  const AT_FIRST = 20, MORE_SECTIONS = 2, MOST_TRIES = 4;
  let asking = Promise.resolve();
  let turn = 0;
  let chosen = null;
  let made = 0;
  let quietAt = 0;

  // A result's text is loaded once it is in view. On a large site it waits for a pause in the typing.
  const inView = new IntersectionObserver((seen) => {
    for (const { target } of seen.filter((one) => one.isIntersecting)) {
      inView.unobserve(target);
      setTimeout(() => target.isConnected && target.fill(), quietAt - performance.now());
    }
  }, { root: list, rootMargin: "60px" });

  const option = (tag, properties, ...children) => element(tag, { ...properties, id: `gr-result-${made++}`, role: "option", tabIndex: -1 }, ...children);
  const marking = (terms) => `?mark=${encodeURIComponent(terms.join(" "))}`;

  function mark(link, name) {
    if (!name || link.classList.contains(name)) return;
    link.classList.add(name);
    link.prepend(gamerunner.badge(name));
  }

  function point(link, page, passage) {
    link.href = root + page.address + marking(passage.terms) + (passage.id && `#${encodeURIComponent(passage.id)}`);
    if (passage.id) link.lastChild.before(element("em", {}, ...passage.heading()));
    link.lastChild.replaceChildren(...passage.nodes());
    mark(link, page.mark || (passage.secret && gamerunner.mark));
  }

  function result({ page, byName }, terms, query) {
    const folders = [];
    for (let folder = page.parent; folder?.parent; folder = folder.parent) folders.unshift(" › ", element("i", { className: folder.mark }, folder.title));
    const href = root + page.address + (byName ? "" : marking(gamerunner.termsIn(query)));
    const link = option("a", { href }, element("b", {}, page.title), " ", element("small", {}, ...folders.slice(1).slice(-3)), element("span"));
    mark(link, page.mark);
    let filling = null;
    let failures = 0;
    link.fill = () => (filling ??= gamerunner.textOf(page).then(({ about, sections }) => {
      const [best, ...others] = byName ? [] : gamerunner.passages(sections, terms);
      if (!best) return link.lastChild.append(...excerpt(about || sections.find((one) => one[2])?.[2].replaceAll("\n", " ") || "", 0, 130));
      point(link, page, best);
      link.after(...others.filter((other) => other.id && other.terms.length >= best.terms.length).slice(0, MORE_SECTIONS).map((other) => {
        const further = option("a", { className: "further" }, element("span"));
        point(further, page, other);
        return further;
      }));
    }, () => {
      filling = null;
      if (++failures < MOST_TRIES) setTimeout(() => inView.observe(link), 400 * failures ** 2);
    }));
    inView.observe(link);
    return link;
  }

  function show({ results, terms, isLarge }, query) {
    quietAt = performance.now() + (isLarge ? 450 : 80);
    const options = (some) => some.map((one) => result(one, terms, query));
    inView.disconnect();
    count.textContent = results.length ? words[results.length === 1 ? "1 page" : "{n} pages"].replace("{n}", results.length) : words["Nothing found."];
    list.replaceChildren(...options(results.slice(0, AT_FIRST)));
    if (results.length > AT_FIRST) {
      const more = option("div", { className: "more" }, words["Show all"]);
      more.onclick = () => {
        const rest = options(results.slice(AT_FIRST));
        more.replaceWith(...rest);
        choose(rest[0]);
      };
      list.append(more);
    }
    list.scrollTop = 0;
    choose(list.firstChild, false);
  }

  async function search(tries = 1) {
    const [mine, query] = [++turn, box.value];
    open(query.trim() !== "");
    const slow = setTimeout(() => { if (mine === turn) count.textContent = words["Searching…"]; }, 150);
    try {
      const found = await gamerunner.find(query);
      if (mine === turn) show(found, query);
    } catch {
      if (mine !== turn) return;
      count.textContent = words["Search could not load. Trying again…"];
      list.replaceChildren();
      if (tries < MOST_TRIES) setTimeout(() => { if (mine === turn && !panel.hidden) asking = search(tries + 1); }, 400 * tries ** 2);
    } finally {
      clearTimeout(slow);
    }
  }

  function open(shown) {
    panel.hidden = !shown;
    box.setAttribute("aria-expanded", shown);
  }

  function choose(next, scroll = true) {
    chosen?.removeAttribute("aria-selected");
    chosen = next;
    chosen?.setAttribute("aria-selected", true);
    box.setAttribute("aria-activedescendant", chosen?.id ?? "");
    if (scroll) chosen?.scrollIntoView({ block: "nearest" });
  }

  async function follow() {
    await asking;
    await chosen?.fill?.();
    chosen?.click();
  }

  box.addEventListener("focus", () => {
    gamerunner.prepareSearch().catch(() => { /* The first key tries again. */ });
    if (box.value) asking = search();
  });
  box.addEventListener("input", () => { asking = search(); });
  box.addEventListener("keydown", (event) => {
    if (event.isComposing) return;
    if (event.key === "ArrowDown" && panel.hidden) asking = search();
    else if (event.key === "ArrowDown") choose(chosen?.nextSibling ?? list.firstChild);
    else if (event.key === "ArrowUp") choose(chosen?.previousSibling ?? list.lastChild);
    else if (event.key === "Enter" && !panel.hidden) follow();
    else if ((event.key === "Escape" && !panel.hidden) || event.key === "Tab") open(false);
    else return;
    if (event.key !== "Tab") event.preventDefault();
  });
  panel.addEventListener("mousedown", (event) => event.preventDefault()); // The box keeps the focus.
  list.addEventListener("click", ({ target }) => target.closest("a") && open(false));
  for (const name of ["pointerdown", "focusin"]) document.addEventListener(name, ({ target }) => target.closest?.(".search") || open(false));
  document.addEventListener("keydown", (event) => {
    const typing = event.target.closest("input, textarea, select, [contenteditable]");
    if ((event.key === "/" && !typing) || (event.key === "k" && (event.ctrlKey || event.metaKey))) {
      event.preventDefault();
      box.focus();
      box.select();
    }
  });
});
