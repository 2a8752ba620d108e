/* The folder tree. It is built here and not in each page, so that a page does not grow with the vault. */
gamerunner.ready(() => {
  const { root, words, element } = gamerunner;
  const [menu, tree] = ["menu", "tree"].map((name) => document.getElementById(`gr-${name}`));
  const AT_FIRST = 200;
  const key = `tree ${new URL(root || ".", location).pathname}`;
  /** Whether each folder is open, by its address, for those that the reader has opened or closed. */
  const chosen = JSON.parse(gamerunner.recall(key) ?? "{}");
  const path = new Set();
  let current = null;

  function item(page) {
    const link = element("a", { href: root + page.address, className: page.mark }, page.title);
    if (page === current) link.setAttribute("aria-current", "page");
    if (!page.children.length) return element("li", {}, link);
    const toggle = element("button", { type: "button", className: "toggle" });
    const inside = element("ul");
    const set = (open) => {
      toggle.setAttribute("aria-expanded", open);
      inside.replaceChildren(...(open ? items(page.children) : []));
    };
    toggle.setAttribute("aria-label", page.title);
    toggle.onclick = () => {
      set(chosen[page.address] = !inside.firstChild);
      gamerunner.remember(key, JSON.stringify(chosen));
    };
    set((path.has(page) && page !== current) || (chosen[page.address] ?? (isAlone(page) || page === current)));
    return element("li", { className: "folder" }, link, toggle, inside);
  }

  /** A folder that holds all the others starts open. */
  const isAlone = (folder) => !folder.parent || (folder.parent.children.filter((other) => other.kind === "folder").length === 1 && isAlone(folder.parent));

  /** Of a very large folder, only the part around the open page is shown at first. */
  function items(pages) {
    const first = Math.max(0, Math.min(pages.findIndex((page) => path.has(page)) - AT_FIRST / 2, pages.length - AT_FIRST));
    const shown = pages.slice(first, first + AT_FIRST).map(item);
    const more = () => element("li", {}, element("button", {
      type: "button",
      className: "more",
      onclick({ target }) {
        const list = target.closest("ul");
        const place = target.parentNode.previousSibling ? first + AT_FIRST : first - 1;
        list.replaceChildren(...pages.map(item));
        list.children[place].firstChild.focus();
      },
    }, words["Show all"]));
    return [...(first ? [more()] : []), ...shown, ...(first + AT_FIRST < pages.length ? [more()] : [])];
  }

  async function grow() {
    const { pages, at } = await gamerunner.catalogue();
    watch.disconnect();
    current = at.get(document.documentElement.dataset.address);
    for (let page = current; page; page = page.parent) path.add(page);
    const above = new Set([...menu.querySelectorAll(".own a")].map((link) => link.getAttribute("href")));
    tree.replaceChildren(...items(pages[0].children.filter((page) => !above.has(root + page.address))));
    tree.classList.add("grown");
    const link = tree.querySelector("[aria-current]");
    if (link && link.offsetTop > menu.clientHeight * 0.8) menu.scrollTop = link.offsetTop - menu.clientHeight / 2;
  }

  // On a phone, nothing is loaded until the menu is opened. If loading fails, the top folders stay.
  const watch = new IntersectionObserver((seen) => seen.at(-1).isIntersecting && grow().catch(() => {}));
  watch.observe(menu);
  addEventListener("gamerunner-replanned", () => watch.observe(menu)); // Under `serve`, when notes have come or gone.
});
