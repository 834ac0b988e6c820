
// What the mouse, fingers and keys do to a chart. zoom takes a range in milliseconds, or null for all.
function addGestures(view, element, zoom) {
  const { plot, chart } = view;
  const { over } = plot;
  const size = chart.x.unit.size;
  const within = (value, low, high) => Math.max(low, Math.min(high, value));
  const share = clientX => within((clientX - over.getBoundingClientRect().left) / over.clientWidth, 0, 1);
  const xAt = part => plot.posToVal(part * over.clientWidth, "x");
  const stepMs = Math.min(...chart.series.map(series => series.steps.lengthMs || 1000));

  // Shows a span in which x lies at a share of the width, as far as the ends of the run allow.
  function zoomAbout(x, part, span) {
    const { low, high } = chart.x;
    const width = Math.max(span, (2 * stepMs) / size);
    const from = within(x - part * width, low, high - width);
    zoom(width >= (high - low) * 0.999 ? null : [from * size, (from + width) * size]);
  }

  over.addEventListener("pointermove", event => {
    if (event.pointerType === "mouse") readout.show(view, xAt(share(event.clientX)), event.clientX, event.clientY);
  });
  over.addEventListener("pointerleave", event => event.pointerType === "mouse" && readout.hide());
  over.addEventListener("dblclick", () => zoom(null));

  // One finger reads. Two hold on to the times under them, and so both zoom and move.
  const fingers = new Map();
  over.addEventListener("pointerdown", event => {
    if (event.pointerType === "mouse") return;
    const part = share(event.clientX);
    fingers.set(event.pointerId, { part });
    fingers.forEach(finger => (finger.x = xAt(finger.part)));
    if (fingers.size === 1) readout.showAt(view, xAt(part));
    else readout.hide();
  });
  over.addEventListener("pointermove", event => {
    const finger = fingers.get(event.pointerId);
    if (!finger) return;
    finger.part = share(event.clientX);
    const [one, other] = fingers.values();
    if (!other) readout.showAt(view, xAt(finger.part));
    else if (view.overTime && (other.x - one.x) * (other.part - one.part) > 0) {
      zoomAbout(one.x, one.part, (other.x - one.x) / (other.part - one.part));
    }
  });
  over.addEventListener("pointerup", event => fingers.delete(event.pointerId));
  over.addEventListener("pointercancel", event => fingers.delete(event.pointerId) && readout.hide());

  // One step on: a sample over time, the next point of a line, or a hundredth of the axis.
  function next(x, direction) {
    if (view.overTime) return ((Math.floor((x * size + 0.5) / stepMs) + direction) * stepMs) / size;
    if (chart.series.every(series => series.stepped)) return xAt(plot.valToPos(x, "x") / over.clientWidth + direction / 100);
    return (direction > 0 ? plot.data[0].find(point => point > x) : plot.data[0].findLast(point => point < x)) ?? x;
  }

  element.addEventListener("keydown", event => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const { min, max } = plot.scales.x;
    let x = within(view.x ?? min, min, max);
    const part = plot.valToPos(x, "x") / over.clientWidth;
    const direction = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const factor = { "+": 0.5, "=": 0.5, "-": 2 }[event.key];
    if (direction) x = event.shiftKey ? xAt(part + direction / 10) : next(x, direction);
    else if (event.key === "Home" || event.key === "End") x = event.key === "Home" ? min : max;
    else if (factor && view.overTime) zoomAbout(x, 0.5, (max - min) * factor);
    else if (event.key === "0" || event.key === "Escape") zoom(null);
    else return;
    event.preventDefault();
    if (direction) x = within(x, chart.x.low, chart.x.high);
    if (direction && (x < min || x > max)) zoomAbout(x, x < min ? 0 : 1, max - min);
    queueMicrotask(() => readout.showAt(view, x)); // uPlot applies a new scale in a microtask.
  });
  element.addEventListener("focus", () => {
    const { min, max } = plot.scales.x;
    if (element.matches(":focus-visible")) readout.showAt(view, within(view.x ?? min, min, max));
  });
  element.addEventListener("blur", () => fingers.size || element.matches(":hover") || readout.hide());
}
