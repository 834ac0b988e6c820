
// The box that gives a chart's values at one place on its x axis.
const readout = (() => {
  // FigureHtml rounds each x to five decimals.
  const ROUNDING = 1e-5;
  const box = document.body.appendChild(document.createElement("div"));
  Object.assign(box, { id: "readout", hidden: true, role: "status" });

  const shown = view => view.chart.series.filter((_, column) => view.plot.series[column + 1].show);

  // The start of the step that holds a time. Without regular steps, it is the whole second.
  function stepStartMs({ lengthMs }, ms) {
    return Math.floor((ms + 0.5) / (lengthMs || 1000)) * (lengthMs || 1000);
  }

  // The last point at or before x: a later one is not yet in force, however near it is.
  function inForce(series, x) {
    return x > series.x.at(-1) + ROUNDING ? -1 : series.x.findLastIndex(from => from <= x + ROUNDING);
  }

  // Says what time a value stands for. The variants of a comparison may differ in that.
  function when(chart, series, index, ms) {
    const { lengthMs, summary, thinned } = series.steps;
    const size = chart.x.unit.size;
    const fromMs = stepStartMs(series.steps, thinned ? series.x[index] * size + lengthMs / 2 : ms);
    const until = units.moment(chart, fromMs + lengthMs).split(" ").at(-1);
    return units.moment(chart, fromMs) + (summary ? " to " + until + ", " + summary : "");
  }

  function overTime(view, x) {
    const { chart } = view;
    const ms = x * chart.x.unit.size;
    const values = shown(view).flatMap(series => {
      const index = inForce(series, stepStartMs(series.steps, ms) / chart.x.unit.size);
      return Number.isFinite(series.own[index]) ? [{ series, index, time: when(chart, series, index, ms) }] : [];
    });
    const heading = values[0]?.time ?? units.moment(chart, stepStartMs({}, ms));
    return [heading, ...values.map(({ series, index, time }) => line(chart, series, index) + (time === heading ? "" : " (" + time + ")"))];
  }

  // Steps have a value everywhere; lines and dots only at their points, of which it takes the nearest.
  function overOther(view, x) {
    const { chart, plot } = view;
    const distance = point => Math.abs(plot.valToPos(point, "x") - plot.valToPos(x, "x"));
    const points = shown(view).filter(series => !series.stepped).flatMap(series => series.x);
    const at = points.reduce((best, point) => (distance(point) < distance(best) ? point : best), points[0] ?? x);
    const lines = shown(view).flatMap(series =>
      (series.stepped ? [inForce(series, at)] : [...series.x.keys()].filter(index => series.x[index] === at).slice(0, 9))
        .filter(index => Number.isFinite(series.own[index]))
        .map(index => line(chart, series, index)));
    return [units.withUnit(chart.x, points.length ? at : Number(at.toPrecision(3))), ...lines];
  }

  const line = (chart, series, index) => series.name + ": " + units.withUnit(chart.y, series.own[index]);

  // Shows it beside a point of the window, and within the window.
  function show(view, x, clientX, clientY) {
    view.x = x;
    box.textContent = (view.overTime ? overTime : overOther)(view, x).join("\n");
    box.hidden = false;
    box.style.left = "0";
    const { clientWidth, clientHeight } = document.documentElement;
    const left = clientX + 16 + box.offsetWidth < clientWidth ? clientX + 16 : clientX - 16 - box.offsetWidth;
    box.style.left = scrollX + Math.max(4, left) + "px";
    box.style.top = scrollY + Math.max(4, Math.min(clientY + 16, clientHeight - box.offsetHeight - 8)) + "px";
  }

  // Shows it for a finger or the keyboard: below the chart, so that it covers nothing of it.
  function showAt(view, x) {
    const { plot } = view;
    const left = plot.valToPos(x, "x");
    const area = plot.over.getBoundingClientRect();
    plot.setCursor({ left, top: 0 });
    show(view, x, area.left + left, area.bottom + 8);
  }

  return { show, showAt, hide: () => (box.hidden = true) };
})();
