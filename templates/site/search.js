/* Search. The index is loaded as scripts, on first use, since a page opened from disk may not fetch. */
document.addEventListener("DOMContentLoaded", () => {
  const { root, indexParts } = document.documentElement.dataset;
  const box = document.getElementById("gr-search");
  const list = document.getElementById("gr-results");
  const entries = [];
  const bare = { ł: "l", ø: "o", đ: "d", ı: "i", ς: "σ", "’": "'" };
  let waiting = null;
  let chosen = 0;

  // One character for one, so that a place in the folded text is the same place in the original.
  const foldOne = (letter) => {
    const lower = letter.toLowerCase();
    const parts = lower.normalize("NFD");
    return bare[lower] || (/^.\p{M}*$/u.test(parts) ? parts[0] : lower[0]);
  };
  const fold = (text) => text.replace(/[^\0-\x7f]/g, foldOne).toLowerCase();

  window.gamerunnerIndex = (part) => {
    for (const [address, title, folder, text] of part) {
      entries.push({ address, title, folder, text, inTitle: fold(title), inText: fold(text) });
    }
    waiting -= 1;
    show();
  };

  function load() {
    if (waiting !== null) return;
    waiting = Number(indexParts);
    for (let part = 0; part < indexParts; part++) {
      document.head.append(Object.assign(document.createElement("script"), { src: `${root}assets/search-${part}.js` }));
    }
  }

  function score(entry, words) {
    const phrase = words.join(" ");
    let total = entry.inTitle === phrase ? 100 : entry.inText.includes(phrase) ? 3 : 0;
    for (const word of words) {
      const at = entry.inTitle.indexOf(word);
      if (at >= 0) total += at === 0 || entry.inTitle[at - 1] === " " ? 20 : 8;
      else if (entry.inText.includes(word)) total += entry.inText.includes(` ${word}`) ? 2 : 1;
      else return 0;
    }
    return total;
  }

  function element(tag, text, className = "") {
    return Object.assign(document.createElement(tag), { textContent: text, className });
  }

  function snippet({ text, inText }, words) {
    const word = [words.join(" "), ...words].find((word) => inText.includes(word)) || "";
    const at = inText.indexOf(word);
    const start = at > 60 ? text.indexOf(" ", at - 60) + 1 : 0;
    const end = at + word.length;
    const line = element("span", (start ? "…" : "") + text.slice(Math.min(start, at), at));
    line.append(element("mark", text.slice(at, end)), text.slice(end, end + 90) + (text.length > end + 90 ? "…" : ""));
    return line;
  }

  function show() {
    const words = fold(box.value.normalize()).split(/\s+/).filter(Boolean);
    const found = (words.length ? entries : [])
      .map((entry) => [score(entry, words), entry])
      .filter(([points]) => points)
      .sort((a, b) => b[0] - a[0] || a[1].title.localeCompare(b[1].title));
    const options = found.slice(0, 20).map(([, entry]) => {
      const link = Object.assign(element("a", ""), { href: root + entry.address, tabIndex: -1 });
      link.append(element("b", entry.title), " ", element("small", entry.folder), snippet(entry, words));
      return link;
    });
    if (!options.length) options.push(element("p", waiting ? "Searching…" : "Nothing found."));
    options.forEach((option, place) => Object.assign(option, { id: `gr-result-${place}`, role: "option" }));
    list.replaceChildren(...options);
    open(words.length > 0);
    choose(0);
  }

  function open(shown) {
    list.hidden = !shown;
    box.setAttribute("aria-expanded", shown);
  }

  function choose(place) {
    const options = [...list.children];
    chosen = (place + options.length) % options.length;
    options.forEach((option, at) => option.setAttribute("aria-selected", at === chosen));
    box.setAttribute("aria-activedescendant", options[chosen].id);
    if (!list.hidden) options[chosen].scrollIntoView({ block: "nearest" });
  }

  box.addEventListener("focus", () => { load(); show(); });
  box.addEventListener("input", () => { load(); show(); });
  box.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) choose(chosen + step);
    else if (event.key === "Enter" && !list.hidden) list.children[chosen].click();
    else if (event.key === "Escape") open(false);
    else return;
    event.preventDefault();
  });
  document.addEventListener("click", ({ target }) => target.closest(".search") || open(false));
  document.addEventListener("keydown", (event) => {
    if (event.target !== box && (event.key === "/" || (event.key === "k" && (event.ctrlKey || event.metaKey)))) {
      event.preventDefault();
      box.focus();
    }
  });
});
