/* Pans and zooms a picture by touch, mouse and keyboard. `view` is the window, and its first child the sheet behind it.
   The sheet is resized and not scaled, so that what stands on it keeps its size. */
gamerunner.zoomable = (view, moved = () => {}) => {
  const { words, element } = gamerunner;
  const MOST = 12, STEP = 1.6, NUDGE = 60;
  const sheet = view.firstElementChild;
  const picture = sheet.querySelector("img");
  const pointers = new Map();
  /** `x` and `y` are the point of the picture that is in the middle of the view, from 0 to 1. */
  let zoom = 1, x = 0.5, y = 0.5;
  let width = 1, height = 1, shape = 0;
  let dragged = 0;

  const within = (low, value, high) => Math.max(low, Math.min(value, high));

  function draw() {
    const box = shape || !picture.complete ? null : picture.getBoundingClientRect();
    if (box?.height) view.style.setProperty("--shape", shape = box.width / box.height);
    if (!shape) return;
    width = Math.min(view.clientWidth, view.clientHeight * shape) * zoom;
    height = width / shape;
    const reach = (seen, whole) => Math.min(0.5, seen / whole / 2);
    x = within(reach(view.clientWidth, width), x, 1 - reach(view.clientWidth, width));
    y = within(reach(view.clientHeight, height), y, 1 - reach(view.clientHeight, height));
    sheet.style.width = `${width}px`;
    sheet.style.translate = `${view.clientWidth / 2 - x * width}px ${view.clientHeight / 2 - y * height}px`;
    view.classList.toggle("zoomed", zoom > 1);
    moved(width, height);
  }

  function pan(across, down) {
    x -= across / width;
    y -= down / height;
    draw();
  }

  /** Zooms about a point of the screen, or else about the middle. */
  function scale(factor, point) {
    const box = view.getBoundingClientRect();
    const grown = within(1, zoom * factor, MOST) / zoom;
    if (point) {
      x += ((point.clientX - box.left - box.width / 2) / width) * (1 - 1 / grown);
      y += ((point.clientY - box.top - box.height / 2) / height) * (1 - 1 / grown);
    }
    zoom = within(1, zoom * factor, MOST);
    draw();
  }

  view.addEventListener("pointerdown", (event) => {
    if (event.isPrimary) { pointers.clear(); dragged = 0; }
    if (!event.button && !event.target.closest("button")) pointers.set(event.pointerId, event);
  });
  view.addEventListener("pointermove", (event) => {
    const last = pointers.get(event.pointerId);
    if (!last || !event.buttons) return;
    const other = [...pointers.values()].find((one) => one !== last);
    const apart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
    pointers.set(event.pointerId, event);
    dragged += apart(event, last);
    if (dragged > 6) view.setPointerCapture(event.pointerId); // From here on it is no click on a pin.
    if (other) scale(apart(event, other) / (apart(last, other) || 1), other);
    else pan(event.clientX - last.clientX, event.clientY - last.clientY);
  });
  for (const name of ["pointerup", "pointercancel"]) view.addEventListener(name, (event) => pointers.delete(event.pointerId));
  view.addEventListener("dragstart", (event) => event.preventDefault());
  view.addEventListener("dblclick", (event) => event.target.closest("button") || scale(STEP, event));
  view.addEventListener("wheel", (event) => {
    if (zoom === 1 && event.deltaY >= 0 && !event.ctrlKey) return; // The page scrolls on past a whole picture.
    event.preventDefault();
    scale(STEP ** within(-1, -event.deltaY / (event.deltaMode ? 3 : event.ctrlKey ? 40 : 120), 1), event);
  }, { passive: false });
  view.addEventListener("keydown", (event) => {
    const step = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] }[event.key];
    const factor = { "+": STEP, "=": STEP, "-": 1 / STEP, 0: 1 / MOST }[event.key];
    if (event.ctrlKey || event.metaKey || event.altKey || !(factor || (step && zoom > 1))) return;
    event.preventDefault();
    if (factor) scale(factor);
    else pan(step[0] * NUDGE, step[1] * NUDGE);
  });

  const button = (name, sign, onclick) => element("button", { type: "button", ariaLabel: words[name], title: words[name], onclick }, sign);
  const tools = element("div", { className: "tools" }, button("Zoom in", "+", () => scale(STEP)), button("Zoom out", "−", () => scale(1 / STEP)));
  view.after(tools);
  Object.assign(view, { tabIndex: 0, role: "group", ariaLabel: picture.alt || words.Enlarge });
  view.classList.add("zoomable");
  picture.addEventListener("load", draw);
  new ResizeObserver(draw).observe(view);

  return {
    addButton: (...details) => tools.appendChild(button(...details)),
    /** Brings a point of the picture to the middle, at no less than some zoom. */
    centre(across, down, least = 1) {
      [x, y, zoom] = [across, down, Math.max(zoom, least)];
      draw();
    },
  };
};
