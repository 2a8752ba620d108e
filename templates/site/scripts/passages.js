/* Shows where terms are: in the text that the index holds of a page, and in the page that a result opens. */
(() => {
  const { element, placesIn } = gamerunner;
  const OPENS = "\x0e", CLOSES = "\x0f"; // Around what not all players know.
  const kinds = (places) => new Set(places.map(([, , term]) => term)).size;

  /** Part of a text as nodes, with its secrets set apart and the `places` in it marked. */
  function excerpt(text, start = 0, length = text.length, places = []) {
    const end = start + length < text.length ? Math.max(text.lastIndexOf(" ", start + length), start + length - 20) : text.length;
    const edges = [...text.matchAll(/[\x0e\x0f]/g)].map(({ index }) => index).concat(places.flatMap(([from, to]) => [from, to]));
    const cuts = [...new Set([start, end, ...edges])].filter((at) => at >= start && at <= end).sort((a, b) => a - b);
    const nodes = cuts.slice(1).map((to, at) => {
      const from = cuts[at];
      let node = text.slice(from, to).replace(/[\x0e\x0f]/g, "");
      if (places.some((place) => place[0] <= from && to <= place[1])) node = element("mark", {}, node);
      return isSecret(text, from) ? element("span", { className: gamerunner.mark }, node) : node;
    });
    return [start ? "…" : "", ...nodes, end < text.length ? "…" : ""];
  }

  const isSecret = (text, at) => text.lastIndexOf(OPENS, at) > text.lastIndexOf(CLOSES, at);

  /** A page's sections that have any of the terms, best first, each with its best line as `nodes`. */
  function passages(sections, terms) {
    const wanted = (term) => terms.has(term);
    return sections.map(([id, heading, text]) => {
      const inHeading = placesIn(heading, wanted);
      const lines = text.split("\n").map((line) => ({ line, places: placesIn(line, wanted) }));
      const { line, places } = lines.reduce((best, other) => (kinds(other.places) > kinds(best.places) ? other : best));
      const all = inHeading.concat(lines.flatMap((one) => one.places));
      const near = places.map((one) => kinds(places.filter(([from]) => from >= one[0] && from < one[0] + 80)));
      const first = places[near.indexOf(Math.max(...near))]?.[0] ?? 0;
      return {
        id,
        terms: [...new Set(all.map(([, , term]) => term))],
        points: kinds(all) + kinds(places) + 3 * kinds(inHeading),
        secret: inHeading.every(([from]) => isSecret(heading, from)) && places.every(([from]) => isSecret(line, from)),
        heading: () => excerpt(heading, 0, 80, inHeading),
        nodes: () => excerpt(line, first > 50 ? line.lastIndexOf(" ", first - 30) + 1 || first - 30 : 0, 150, places),
      };
    }).filter(({ points }) => points).sort((a, b) => b.points - a.points);
  }

  /** Marks the terms that the address names, and brings the best passage of its section into view. */
  gamerunner.ready(() => {
    const terms = gamerunner.termsIn(new URLSearchParams(location.search).get("mark") ?? "");
    if (!terms.length) return;
    const wanted = (term) => terms.some((one) => term === one || (one.length > 3 && term.startsWith(one)));
    const walker = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
    const texts = [];
    while (walker.nextNode()) if (!walker.currentNode.parentElement.closest("nav, svg, math")) texts.push(walker.currentNode);
    const heading = document.querySelector(":target") ?? document.getElementById(decodeURIComponent(location.hash.slice(1)));
    const headings = [...document.querySelectorAll("main :is(h1, h2, h3, h4, h5, h6)[id]:not(.embed *)")];
    const next = heading && headings[headings.indexOf(heading) + 1];
    const follows = (node, other) => other.compareDocumentPosition(node) & Node.DOCUMENT_POSITION_FOLLOWING;
    const blocks = new Map();
    for (const text of texts) {
      const block = text.parentElement.closest("p, li, tr, dd, h1, h2, h3, h4, h5, h6, summary, pre, div");
      const inSection = !heading || (follows(text, heading) && !(next && follows(text, next)));
      for (const [from, to, term] of placesIn(text.data, wanted).reverse()) {
        const found = text.splitText(from);
        found.splitText(to - from);
        const mark = element("mark", { className: "found" }, found.data);
        found.replaceWith(mark);
        if (inSection) blocks.set(block, (blocks.get(block) ?? new Set()).add(term));
      }
    }
    const best = [...blocks].sort((a, b) => b[1].size - a[1].size)[0]?.[0].querySelector("mark.found");
    for (let around = best; around; around = around.parentElement) if (around.tagName === "DETAILS") around.open = true;
    // Fonts and pictures move the text as they arrive, so it is brought back until the reader takes over.
    const show = () => best?.scrollIntoView({ block: "center" });
    const watch = new ResizeObserver(show);
    watch.observe(document.querySelector("main"));
    addEventListener("load", () => requestAnimationFrame(() => reading || show()));
    let reading = performance.getEntriesByType("navigation")[0]?.type !== "navigate";
    if (reading) watch.disconnect();
    for (const name of ["wheel", "pointerdown", "keydown"]) addEventListener(name, () => { reading = true; watch.disconnect(); }, { passive: true });
  });

  Object.assign(gamerunner, { excerpt, passages });
})();
