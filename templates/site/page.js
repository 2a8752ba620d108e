/* Light or dark, and drawing a character. This runs before the page is shown, so that it does not flash. */
(() => {
  const html = document.documentElement;
  html.classList.add("scripted");
  try {
    html.dataset.scheme = localStorage.getItem("gamerunner-scheme") || "";
  } catch { /* Storage may be switched off. */ }

  document.addEventListener("click", ({ target }) => {
    if (target.id === "gr-scheme") {
      html.dataset.scheme = getComputedStyle(document.body).colorScheme === "dark" ? "light" : "dark";
      try {
        localStorage.setItem("gamerunner-scheme", html.dataset.scheme);
      } catch { /* The choice then lasts for this page. */ }
    } else if (target.id === "gr-draw") {
      const cards = document.querySelectorAll("main .cards a, main .index a");
      location.href = cards[Math.floor(Math.random() * cards.length)].href;
    }
  });
})();
