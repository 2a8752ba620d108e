/* Hovering over a link, or focusing it, shows the start of the page or section that it leads to. */
gamerunner.ready(() => {
  const { root, element, excerpt } = gamerunner;
  const LETTERS = 320, WAIT = 250, GAP = 8;
  const site = new URL(root || ".", location).pathname;
  const card = element("div", { id: "gr-preview", role: "tooltip" });
  let shownFor = null;
  let wanted = null;
  let timer = 0;

  function linkIn(target) {
    const link = target.closest?.("main a[href]:not(.cards a, .crumbs a, .spot, .tag, .button)");
    return link?.host === location.host && link.pathname.startsWith(site) && link.pathname !== location.pathname ? link : null;
  }

  async function content(link) {
    const page = (await gamerunner.catalogue()).at.get(decodeURIComponent(link.pathname.slice(site.length)));
    if (!page) return null;
    const { about, picture, sections } = await gamerunner.textOf(page);
    const first = link.hash ? sections.findIndex(([id]) => id === decodeURIComponent(link.hash.slice(1))) : -1;
    const lines = sections.slice(Math.max(first, 0)).flatMap(([, heading, text]) => [[heading, "h"], ...text.split("\n", 8).map((line) => [line, ""])]);
    const nodes = [element("b", {}, page.title)];
    if (page.mark) nodes.unshift(gamerunner.badge(page.mark));
    if (picture) nodes.unshift(element("img", { src: root + picture, alt: "" }));
    let left = LETTERS;
    for (const [line, isHeading] of about && first < 0 ? [[about, ""]] : lines) {
      if (line && left > 40) nodes.push(element("p", { className: isHeading && "kicker" }, ...excerpt(line, 0, left)));
      if (line) left -= line.length + 30;
    }
    return { nodes, mark: page.mark };
  }

  async function show(link) {
    const found = link && await content(link).catch(() => null);
    if (link !== wanted) return;
    shownFor?.removeAttribute("aria-describedby");
    shownFor = found && link;
    if (!found) return card.remove();
    card.replaceChildren(...found.nodes);
    card.className = found.mark;
    (link.closest("dialog") ?? document.body).append(card);
    link.setAttribute("aria-describedby", card.id);
    const at = link.getClientRects()[0] ?? link.getBoundingClientRect();
    const below = link.getBoundingClientRect().bottom + GAP;
    card.style.left = `${Math.max(GAP, Math.min(at.left, document.documentElement.clientWidth - card.offsetWidth - GAP))}px`;
    card.style.top = `${below + card.offsetHeight < innerHeight ? below : Math.max(GAP, at.top - GAP - card.offsetHeight)}px`;
  }

  function want(link, wait = WAIT) {
    if (link === wanted) return;
    wanted = link;
    clearTimeout(timer);
    timer = setTimeout(show, wait, link);
  }

  document.addEventListener("pointerover", ({ target, pointerType }) => {
    if (pointerType !== "touch") want(card.contains(target) ? shownFor : linkIn(target));
  });
  document.addEventListener("focusin", ({ target }) => want(target.matches(":focus-visible") ? linkIn(target) : null));
  document.addEventListener("focusout", () => want(null));
  document.addEventListener("keydown", ({ key }) => key === "Escape" && want(null, 0));
  addEventListener("scroll", () => shownFor && shownFor === wanted && want(null, 0), { passive: true });
});
