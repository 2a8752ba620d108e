/* A map's pins. One that would cover another steps aside, with a line to its place, or is a dot until there is room. */
gamerunner.ready(() => {
  const { element } = gamerunner;
  const ROOM = 26;
  const ring = (radius, count) => Array.from({ length: count }, (_, n) => [Math.sin, Math.cos].map((turn) => -radius * turn((2 * Math.PI * n) / count)));
  const STEPS = [[0, 0], ...ring(ROOM * 0.6, 8), ...ring(ROOM * 1.1, 12), ...ring(ROOM * 1.7, 16), ...ring(ROOM * 2.3, 20)];
  const placeOf = (pin) => [parseFloat(pin.style.left) / 100, parseFloat(pin.style.top) / 100];

  function spread(pins, width, height) {
    const taken = new Map();
    const cell = (x, y) => `${Math.floor(x / ROOM)} ${Math.floor(y / ROOM)}`;
    const around = (x, y) => [-ROOM, 0, ROOM].flatMap((a) => [-ROOM, 0, ROOM].flatMap((b) => taken.get(cell(x + a, y + b)) ?? []));
    const isFree = (x, y) => Math.min(x, y, width - x, height - y) >= ROOM / 2
      && around(x, y).every((other) => Math.max(Math.abs(other[0] - x), Math.abs(other[1] - y)) >= ROOM - 1);
    // Pins that have room where they belong go first, so that none of them is pushed away.
    let waiting = pins;
    for (const steps of [STEPS.slice(0, 1), STEPS.slice(1, pins.length > 150 ? 9 : undefined)]) {
      waiting = waiting.filter((pin) => {
        const [across, down] = placeOf(pin);
        const step = steps.find(([a, b]) => isFree(across * width + a, down * height + b));
        const [a, b] = step ?? [0, 0];
        const at = [across * width + a, down * height + b];
        if (step) taken.set(cell(...at), [at]);
        pin.classList.toggle("dot", !step);
        pin.style.margin = `${b}px 0 0 ${a}px`;
        pin.style.setProperty("--reach", `${Math.hypot(a, b)}px`);
        pin.style.setProperty("--turn", `${Math.atan2(-b, -a)}rad`);
        return !step;
      });
    }
  }

  for (const view of document.querySelectorAll(".map .map-view")) {
    const pins = [...view.querySelectorAll(".pin")];
    const frame = element("div", { className: "map-frame" });
    const figure = view.parentNode;
    view.replaceWith(frame);
    frame.append(view);
    let spreadFor = "";
    const map = gamerunner.zoomable(view, (width, height) => {
      if (spreadFor !== (spreadFor = `${width} ${height}`)) spread(pins, width, height);
    });
    const enlarge = map.addButton("Enlarge", "", () => gamerunner.enlarged(frame, () => {
      figure.prepend(frame);
      enlarge.focus();
    }));
    enlarge.className = "enlarge";
    view.addEventListener("focusin", ({ target }) => target.matches(".pin:focus-visible") && map.centre(...placeOf(target)));
    figure.querySelectorAll(".legend li").forEach((item, place) => {
      item.onpointerenter = item.onpointerleave = ({ type }) => pins[place].classList.toggle("sought", type === "pointerenter");
    });

    // A place's page links here with its own address.
    const wanted = new URLSearchParams(location.search).get("pin");
    const sought = wanted && pins.find((pin) => pin.getAttribute("href")?.split("#")[0] === gamerunner.root + wanted);
    if (sought) {
      sought.classList.add("sought");
      view.querySelector("img").decode().then(() => {
        map.centre(...placeOf(sought), 2.5);
        view.scrollIntoView({ block: "nearest" });
      }, () => {});
    }
  }
});
