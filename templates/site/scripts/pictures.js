/* Shows a picture, or a map, as large as the screen. */
(() => {
  const { words, element } = gamerunner;

  /** Opens a dialog that holds `content`. */
  gamerunner.enlarged = (content, closed = () => {}) => {
    const close = element("button", { type: "button", className: "closes", ariaLabel: words.Close, onclick: () => dialog.close() });
    const dialog = element("dialog", { className: "enlarged", ariaLabel: words.Enlarge }, content, close);
    dialog.onclose = () => { dialog.remove(); closed(); };
    document.body.append(dialog);
    dialog.showModal();
  };

  function enlarge(picture) {
    const view = element("div", { className: "map-view" }, element("div", { className: "map-sheet" }, element("img", { src: picture.src, alt: picture.alt })));
    const frame = element("div", { className: "map-frame" }, view);
    gamerunner.zoomable(view);
    gamerunner.enlarged(frame);
  }

  gamerunner.ready(() => {
    for (const picture of document.querySelectorAll('main img:not(a img, .map img, [src^="data:"])')) {
      Object.assign(picture, { tabIndex: 0, role: "button", ariaLabel: [words.Enlarge, picture.alt].filter(Boolean).join(": ") });
      if (!picture.alt) picture.removeAttribute("alt"); // An empty one says that the picture is only an ornament.
      picture.onclick = () => enlarge(picture);
      picture.onkeydown = (event) => {
        if (event.key !== "Enter" && event.key !== " ") return;
        event.preventDefault();
        enlarge(picture);
      };
    }
  });
})();
