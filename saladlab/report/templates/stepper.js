{
  const stepper = document.currentScript.previousElementSibling;
  const find = selector => stepper.querySelector(selector);
  const { firstTurn, frames, pieces } = JSON.parse(find("script").textContent);
  const markup = number => Array.isArray(pieces[number]) ? pieces[number].map(markup).join("") : pieces[number];
  const slider = find("input"), figure = find("figure"), buttons = stepper.querySelectorAll("button");
  let current = 0;

  const show = wanted => {
    const within = index => Math.max(0, Math.min(index, frames.length - 1));
    slider.value = current = within(wanted);
    const [piece, across, chances] = frames[current];
    figure.innerHTML = markup(piece);
    slider.setAttribute("aria-valuetext", find("figcaption b").textContent);
    find(".cursor")?.style.setProperty("left", `${across}%`);
    stepper.querySelectorAll(".chances b").forEach((chance, seat) => chance.textContent = chances[seat + 1] ?? "");
    // Not `disabled`, which would lose the keyboard's place.
    for (const button of buttons) button.setAttribute("aria-disabled", within(current + Number(button.dataset.by)) === current);
  };
  const showLinked = address => {
    const turn = /#turn-(\d+)$/.exec(address)?.[1];
    if (turn) show(turn - firstTurn);
    return turn;
  };

  for (const button of buttons) button.addEventListener("click", () => show(current + Number(button.dataset.by)));
  for (const flag of stepper.querySelectorAll(".flag")) flag.addEventListener("click", () => showLinked(flag.href));
  slider.addEventListener("input", () => show(slider.valueAsNumber));
  document.addEventListener("keydown", event => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!by || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey || event.target.matches("input")) return;
    event.preventDefault();
    show(current + by);
  });
  find(".controls").hidden = false;
  show(0);
  if (showLinked(location.hash)) addEventListener("load", () => stepper.scrollIntoView());
}
