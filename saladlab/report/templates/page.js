for (const holder of document.querySelectorAll(".table")) {
  const body = holder.querySelector("tbody");
  const headings = [...holder.querySelectorAll("th")];
  headings.forEach((heading, column) => heading.addEventListener("click", () => {
    const ascending = heading.getAttribute("aria-sort") !== "ascending";
    headings.forEach(other => other.removeAttribute("aria-sort"));
    heading.setAttribute("aria-sort", ascending ? "ascending" : "descending");
    const rows = [...body.rows].sort((one, other) => {
      const [a, b] = [one.cells[column], other.cells[column]];
      if (!a.textContent || !b.textContent) return !a.textContent - !b.textContent;  // blanks last
      const order = a.dataset.n && b.dataset.n
        ? a.dataset.n - b.dataset.n
        : a.textContent.localeCompare(b.textContent, undefined, { numeric: true });
      return ascending ? order : -order;
    });
    body.append(...rows);
  }));
  holder.querySelector("input")?.addEventListener("input", event => {
    const words = event.target.value.toLowerCase().split(/\s+/);
    for (const row of body.rows) {
      const text = [...row.cells].map(cell => cell.textContent).join(" ").toLowerCase();
      row.hidden = !words.every(word => text.includes(word));
    }
  });
}
