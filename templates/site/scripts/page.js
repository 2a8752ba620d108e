/* What every page and every other script needs. This runs before the page is shown, so that it does not flash. */
(() => {
  const html = document.documentElement;

  Object.assign(gamerunner, {
    root: html.dataset.root,
    ready: (start) => document.addEventListener("DOMContentLoaded", start),
    /** A new element. Text among its `children` stays text. */
    element(tag, properties = {}, ...children) {
      const made = Object.assign(document.createElement(tag), properties);
      made.append(...children);
      return made;
    },
    /** Says in words that something is `secret` or `private`. */
    badge: (mark) => gamerunner.element("i", { className: "badge" }, gamerunner.words[mark === "secret" ? "GM only" : "Only you know this"]),
    /** Storage may be switched off, and a choice then lasts for this page. */
    recall(name) {
      try { return localStorage.getItem(`gamerunner-${name}`); } catch { return null; }
    },
    remember(name, value) {
      try { localStorage.setItem(`gamerunner-${name}`, value); } catch { /* As above. */ }
    },
  });

  html.classList.add("scripted");
  html.dataset.scheme = gamerunner.recall("scheme") || "";

  document.addEventListener("click", ({ target }) => {
    if (target.id === "gr-scheme") {
      html.dataset.scheme = getComputedStyle(document.body).colorScheme === "dark" ? "light" : "dark";
      gamerunner.remember("scheme", html.dataset.scheme);
    } else if (target.id === "gr-draw") {
      const cards = document.querySelectorAll(".gallery a");
      location.href = cards[Math.floor(Math.random() * cards.length)].href;
    } else if (target.closest("#gr-contents a")) {
      document.getElementById("gr-contents").togglePopover?.(false);
    }
  });

  // "On this page" shows which section is being read.
  gamerunner.ready(() => {
    const links = [...document.querySelectorAll("#gr-contents a")];
    const headings = links.map((link) => document.getElementById(link.getAttribute("href").slice(1)));
    if (links.length) addEventListener("scroll", () => {
      const place = headings.findLastIndex((heading) => heading?.getBoundingClientRect().top < innerHeight / 4);
      links.forEach((link, at) => { link.ariaCurrent = at === place ? "location" : null; });
    }, { passive: true });
  });
})();
