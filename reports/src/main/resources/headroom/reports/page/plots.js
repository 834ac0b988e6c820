
// Draws each .plot from the JSON that FigureHtml put inside it.
// Charts over time share their cursor and their zoom.
const plots = (() => {
  const MUTED = "#56616e";
  const FONT = "12px system-ui, sans-serif";
  const DASH = [6, 4].map(length => length * devicePixelRatio);
  const WHOLE_STEPS = [...Array(15).keys()].flatMap(power => [1, 2, 5].map(n => n * 10 ** power));
  const DAY_MS = 86400000;
  const drawn = new Map();
  const unzoom = document.getElementById("unzoom");
  let zoomMs = null;

  const { number, localMs, date } = units;

  function dateAxisOptions({ x, dates }) {
    function splits(plot, _, low, high) {
      const [fromMs, toMs] = [low * x.unit.size, high * x.unit.size];
      const msPerPixel = (toMs - fromMs) / (plot.width - 70);
      const stepMs = dates.stepsMs.find(step => step >= msPerPixel * (step < DAY_MS ? 80 : 130)) ?? Infinity;
      const ticks = [];
      for (let ms = fromMs + ((stepMs - (localMs(dates, fromMs) % stepMs)) % stepMs); ms <= toMs; ms += stepMs) {
        ticks.push(ms + stepMs / 2 - ((localMs(dates, ms) + stepMs / 2) % stepMs));
      }
      return (ticks.length ? ticks : [fromMs]).map(ms => ms / x.unit.size);
    }
    function values(plot, ticks) {
      const isMidnight = tick => localMs(dates, Math.round(tick * x.unit.size)) % DAY_MS === 0;
      return ticks.map((tick, i) => {
        const label = date(dates, tick * x.unit.size);
        const fits = plot.valToPos(tick, "x") < plot.bbox.width / devicePixelRatio - 30;
        return fits && (isMidnight(tick) || (i === 0 && !ticks.some(isMidnight))) ? label : label.slice(-5);
      });
    }
    return { label: dates.title, splits, values };
  }

  // uPlot wants one x for all series. Steps hold their value between their own points.
  function aligned(series, values) {
    const points = series.flatMap((each, column) => each.x.map((x, i) => [x, column, each[values][i]]));
    const xs = [];
    const columns = series.map(() => []);
    for (const [x, column, y] of points.sort((a, b) => a[0] - b[0])) {
      if (xs.at(-1) !== x || columns[column].length === xs.length) xs.push(x);
      columns[column][xs.length - 1] = y;
    }
    columns.forEach((ys, column) => {
      for (let i = 1; series[column].stepped && i < ys.length; i++) {
        if (ys[i] === undefined) ys[i] = ys[i - 1];
      }
      ys.length = xs.length;
    });
    return [xs, ...columns];
  }

  function seriesOptions({ style, stepped, dashed, color }) {
    return {
      stroke: color,
      width: style === "stacked" ? 0.7 : 1.5, // An outline keeps a spike narrower than a pixel visible.
      dash: dashed ? DASH : [],
      fill: { area: color + "38", stacked: color }[style],
      paths: style === "points" || style === "marks" ? () => null : stepped ? uPlot.paths.stepped({ align: 1 }) : undefined,
      points: { show: ["points", "marks", "dotted_line"].includes(style), size: style === "marks" ? 12 : 6, fill: color },
    };
  }

  function axisOptions(axis) {
    return {
      label: axis.title,
      labelFont: FONT,
      labelSize: 18,
      font: FONT,
      stroke: MUTED,
      ticks: { show: false },
      grid: { stroke: "#e4e8ec", width: 1 },
      values: (_, ticks) => ticks.map(number),
      ...(axis.logarithmic && {
        splits: () => axis.ticks.map(tick => tick.at),
        filter: (_, ticks) => ticks,
        values: () => axis.ticks.map(tick => tick.label),
      }),
      ...(axis.wholeNumbers && { incrs: WHOLE_STEPS }),
    };
  }

  function tickWidth(axis) {
    const labels = axis.logarithmic ? axis.ticks.map(tick => tick.label) : [number(Math.ceil(axis.high))];
    return 16 + 7 * Math.max(3, ...labels.map(label => label.length));
  }

  function writeOverCurves(ctx, text, x, y) {
    ctx.save();
    ctx.setLineDash([]);
    Object.assign(ctx, { strokeStyle: "#fff", lineWidth: 5 * devicePixelRatio, lineJoin: "round" });
    ctx.strokeText(text, x, y);
    ctx.fillText(text, x, y);
    ctx.restore();
  }

  function annotate(plot, { lines, remark }) {
    const { ctx, bbox } = plot;
    const gap = 5 * devicePixelRatio;
    ctx.save();
    ctx.setLineDash(DASH);
    Object.assign(ctx, { strokeStyle: MUTED, fillStyle: MUTED, lineWidth: devicePixelRatio });
    Object.assign(ctx, { font: plot.axes[0].font[0], textBaseline: "top" });
    let row = 0; // Vertical lines may stand close together.
    for (const { name, vertical, value } of lines) {
      const at = plot.valToPos(value, vertical ? "x" : "y", true);
      const [x, y] = vertical ? [at, bbox.top] : [bbox.left + bbox.width, at];
      ctx.beginPath();
      ctx.moveTo(x, y);
      ctx.lineTo(vertical ? x : bbox.left, vertical ? y + bbox.height : y);
      ctx.stroke();
      const toTheLeft = x > bbox.left + bbox.width / 2;
      ctx.textAlign = toTheLeft ? "right" : "left";
      const above = !vertical && y > bbox.top + 3 * gap;
      writeOverCurves(ctx, name, toTheLeft ? x - gap : x + gap, y + gap * (above ? -3 : 1 + 3 * (vertical ? row++ : 0)));
    }
    ctx.textAlign = "right";
    remark.split("\n").forEach((line, i) => writeOverCurves(ctx, line, bbox.left + bbox.width, bbox.top + 3 * gap * i));
    ctx.restore();
  }

  function xRange(axis) {
    return axis.quantity === "TIME" && zoomMs ? zoomMs.map(ms => ms / axis.unit.size) : [axis.low, axis.high];
  }

  function zoom(rangeMs) {
    zoomMs = rangeMs;
    unzoom.hidden = !rangeMs;
    readout.hide();
    for (const { plot, chart } of drawn.values()) {
      const [min, max] = xRange(chart.x);
      plot.setScale("x", { min, max });
    }
  }

  function zoomToSelection(plot, chart) {
    const { left, width } = plot.select;
    plot.setSelect({ left: 0, width: 0 }, false);
    if (width > 3) zoom([left, left + width].map(px => plot.posToVal(px, "x") * chart.x.unit.size));
  }

  function draw(element) {
    const chart = JSON.parse(element.firstElementChild.textContent);
    const overTime = chart.x.quantity === "TIME";
    const view = { chart, overTime, onlyKey: null };
    chart.series.forEach((series, column) => {
      // A stacked series holds its upper edge, and the one below it comes next.
      const below = series.style === "stacked" && chart.series[column + 1]?.style === "stacked" ? chart.series[column + 1].y : [];
      series.y = series.y.map(y => (Number.isFinite(y) ? y : null));
      series.own = series.y.map((y, i) => (y === null ? null : y - (below[i] ?? 0)));
    });
    const options = {
      width: element.clientWidth,
      height: element.clientHeight,
      padding: [8, 24, 0, 0],
      legend: { show: false },
      cursor: {
        y: false,
        points: { show: false },
        drag: { x: overTime, setScale: false },
        ...(overTime && { sync: { key: "time" + chart.x.unit.name, filters: { pub: type => type === "mousemove" || type === "mouseleave" } } }),
      },
      scales: {
        x: { time: false, distr: chart.x.logarithmic ? 3 : 1, range: () => xRange(chart.x) },
        y: { distr: chart.y.logarithmic ? 3 : 1, range: () => yRange(view) },
      },
      axes: [
        { ...axisOptions(chart.x), ...(chart.dates && dateAxisOptions(chart)), size: 24 },
        { ...axisOptions(chart.y), size: tickWidth(chart.y) },
      ],
      series: [{}, ...chart.series.map(seriesOptions)],
      hooks: {
        draw: [plot => annotate(plot, chart)],
        setSelect: [plot => zoomToSelection(plot, chart)],
      },
    };
    view.plot = new uPlot(options, aligned(chart.series, "y"), element);
    addGestures(view, element, zoom);
    drawn.set(element, view);
  }

  // A curve that is shown alone gets the whole height.
  function yRange({ chart: { y, series, lines }, onlyKey }) {
    const values = series.filter(each => each.key === onlyKey).flatMap(each => each.own);
    const peak = values.reduce((most, value) => Math.max(most, value), 0);
    const keepsRange = y.logarithmic || y.quantity === "FRACTION" || lines.length > 0 || peak === 0;
    return [y.low, keepsRange ? y.high : peak * 1.05];
  }

  // Shows only the series that have a key of the figure's legend, or all for null.
  function isolate(view, key) {
    if (view.onlyKey === key) return;
    const { plot, chart } = view;
    view.onlyKey = key;
    chart.series.forEach((series, column) => plot.setSeries(column + 1, { show: key === null || series.key === key }));
    plot.setData(aligned(chart.series, key === null ? "y" : "own"));
  }

  // Draws what has come into view, and fits the rest to its place.
  function refresh() {
    for (const element of document.querySelectorAll(".plot")) {
      const { clientWidth: width, clientHeight: height } = element;
      const plot = drawn.get(element)?.plot;
      if (width > 0 && !plot) draw(element);
      else if (width > 0 && plot.width !== width) plot.setSize({ width, height });
      const { only } = element.closest("figure").dataset;
      if (width > 0) isolate(drawn.get(element), only ? Number(only) : null);
    }
  }

  unzoom.addEventListener("click", () => zoom(null));
  addEventListener("resize", refresh);
  addEventListener("pointerdown", event => event.target.closest(".u-over") || readout.hide());
  return { refresh, drawn };
})();
