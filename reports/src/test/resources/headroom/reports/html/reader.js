// What BrowserTest asks of a report. It is loaded before the page's own scripts.
const errors = [];
addEventListener("error", event => errors.push(event.message));
addEventListener("securitypolicyviolation", event => errors.push("blocked " + event.blockedURI));

const visible = selector => [...document.querySelectorAll(selector)].filter(item => item.checkVisibility());
const withText = (selector, text, within = document) => [...within.querySelectorAll(selector)].find(item => item.textContent.startsWith(text));
const figure = title => withText("figure > h3", title).parentElement;
const chartOf = (title, panel) => (panel ? withText("h4", panel, figure(title)).parentElement : figure(title)).querySelector(".plot");
const readoutLines = () => visible("#readout").flatMap(box => box.textContent.split("\n"));

const subjects = key => [...new Set(
  visible(`[data-${key}], [data-${key}] > .name`).map(item => item.closest(`[data-${key}]`).dataset[key]))].sort();

const spansInMinutes = () => [...plots.drawn.values()].filter(view => view.overTime).map(({ plot, chart }) =>
  [plot.scales.x.min, plot.scales.x.max].map(x => Math.round(x * chart.x.unit.size / 60000)).join("-"));

function hasColour(canvas) {
  const rgba = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data;
  return rgba.some((red, i) => i % 4 === 0 && rgba[i + 3] > 128 && Math.abs(red - rgba[i + 2]) > 100);
}

// These two scroll to a thing, and return its place in the window.
function placeOf(element, share = 0.5) {
  element.scrollIntoView({ block: "center" });
  const [box] = element.getClientRects();
  return { x: box.left + share * box.width, y: box.top + box.height / 2 };
}

function placeAt(chartElement, ms) {
  const { plot, chart } = plots.drawn.get(chartElement);
  const { min, max } = plot.scales.x;
  return placeOf(plot.over, (ms / chart.x.unit.size - min) / (max - min));
}

function choose(key, name) {
  const select = document.getElementById(key);
  select.value = name;
  select.dispatchEvent(new Event("change"));
}

// What sticks out of the page or of its own box while the page is being printed.
let cutOffOnPaper = null;
addEventListener("load", () => addEventListener("beforeprint", () => {
  const edge = document.body.getBoundingClientRect().right + 1;
  cutOffOnPaper = visible("th, td, pre, .plot").filter(item => item.getBoundingClientRect().right > edge).map(item => item.outerHTML);
}));
