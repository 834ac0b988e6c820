
// The queue and user filter, and the buttons that unfold long tables, lists and grids.
(() => {
  const filters = { queue: document.getElementById("queue"), user: document.getElementById("user") };
  const lists = [...document.querySelectorAll("[data-show]")].map(foldable);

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
      let passed = 0;
      for (const item of element.children) {
        item.hidden = !passes(item) || (++passed > most && !unfolded);
      }
      button.hidden = passed > 0 && passed <= most;
      button.disabled = passed === 0;
      button.textContent = passed === 0 ? "None to show" : unfolded ? "Show fewer" : "Show all " + passed;
    }
    plots.refresh();
  }

  for (const [key, select] of Object.entries(filters)) {
    const names = [...document.querySelectorAll(`[data-${key}]`)].map(item => item.dataset[key]);
    for (const name of [...new Set(names)].sort()) select.add(new Option(name, name));
    select.parentElement.hidden = names.length === 0;
    select.addEventListener("change", update);
  }
  update();
})();
