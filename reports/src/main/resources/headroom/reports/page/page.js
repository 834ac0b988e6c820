
// The queue and user filter, the buttons that unfold, isolate and copy, and the layout for paper.
(() => {
  const filters = { queue: document.getElementById("queue"), user: document.getElementById("user") };
  const lists = [...document.querySelectorAll("[data-show]")].map(foldable);
  const root = document.documentElement;

  function foldable(element) {
    const button = document.createElement("button");
    const list = { element, button, unfolded: false };
    button.className = "more";
    button.addEventListener("click", () => {
      list.unfolded = !list.unfolded;
      update();
    });
    (element.closest(".table") ?? element).after(button);
    return list;
  }

  // A queue takes in the queues below it. What names no queue or no user passes that filter.
  function passes({ dataset: { queue, user } }) {
    const queuePasses = !queue || !filters.queue.value || (queue + ".").startsWith(filters.queue.value + ".");
    return queuePasses && (!user || !filters.user.value || user === filters.user.value);
  }

  function update() {
    for (const { element, button, unfolded } of lists) {
      const most = Number(element.dataset.show);
      const items = [...element.children];
      const passed = items.filter(passes).length;
      // Paper has no button to press, so it gets all of a list that is not much longer.
      const showsAll = unfolded || (root.classList.contains("paper") && passed <= 5 * most);
      let position = 0;
      for (const item of items) item.hidden = !passes(item) || (++position > most && !showsAll);
      button.dataset.omitted = showsAll || passed <= most ? "" : `The first ${most} of ${passed}; report.html has the rest.`;
      button.hidden = passed > 0 && passed <= most;
      button.disabled = passed === 0;
      button.textContent = passed === 0 ? "None to show" : unfolded ? "Show fewer" : "Show all " + passed;
    }
    plots.refresh();
  }

  function toggleKey(button) {
    const figure = button.closest("figure");
    const buttons = [...button.parentElement.children];
    const key = button.ariaPressed === "true" ? "" : String(buttons.indexOf(button));
    figure.dataset.only = key;
    buttons.forEach(each => (each.ariaPressed = key !== "" && each === button));
    for (const bar of figure.querySelectorAll("[data-key]")) bar.hidden = key !== "" && bar.dataset.key !== key;
    for (const total of figure.querySelectorAll(".total")) {
      total.dataset.all ??= total.textContent;
      total.textContent = key ? (total.parentElement.querySelector("i:not([hidden])")?.dataset.value ?? "none") : total.dataset.all;
    }
    plots.refresh();
  }

  function addCopyButton(code) {
    const button = Object.assign(document.createElement("button"), { className: "copy", textContent: "Copy", ariaLive: "polite" });
    button.addEventListener("click", async () => {
      try {
        await navigator.clipboard.writeText(code.textContent);
        button.textContent = "Copied";
      } catch {
        // A page that came by plain HTTP, or stands in a frame, gets no clipboard.
        getSelection().selectAllChildren(code);
        button.textContent = "Selected: now copy it";
      }
    });
    button.addEventListener("blur", () => (button.textContent = "Copy"));
    code.before(button);
  }

  // Charts and tables are measured before the browser lays out its pages, so the width is set here.
  function layOut(forPaper) {
    root.classList.toggle("paper", forPaper);
    readout.hide();
    update();
    for (const table of document.querySelectorAll("table")) {
      table.style.zoom = "";
      if (forPaper) table.style.zoom = Math.min(1, table.parentElement.clientWidth / table.offsetWidth);
    }
  }

  // On a phone, the cells of a table with sentences stand one below the other, each with its heading.
  function labelCells(table) {
    const cells = [...table.querySelectorAll("td")];
    if (!cells.some(cell => cell.textContent.length > 120)) return;
    table.classList.add("prose");
    cells.forEach(cell => (cell.dataset.label = table.rows[0].cells[cell.cellIndex].textContent));
  }

  document.querySelectorAll("table").forEach(labelCells);
  document.querySelectorAll(".legend button").forEach(button => button.addEventListener("click", () => toggleKey(button)));
  document.querySelectorAll("pre").forEach(addCopyButton);
  addEventListener("beforeprint", () => layOut(true));
  addEventListener("afterprint", () => layOut(false));
  for (const [key, select] of Object.entries(filters)) {
    const names = [...document.querySelectorAll(`[data-${key}]`)].map(item => item.dataset[key]);
    for (const name of [...new Set(names)].sort()) select.add(new Option(name, name));
    select.parentElement.hidden = names.length === 0;
    select.addEventListener("change", update);
  }
  update();
  const hint = document.getElementById("hint");
  const [firstOverTime] = [...plots.drawn].find(([, view]) => view.overTime) ?? [];
  firstOverTime?.closest("figure").append(hint);
  hint.hidden = !firstOverTime;
})();
