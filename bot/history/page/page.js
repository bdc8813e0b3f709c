"use strict";
// Filters the cards, and draws the chart from those that are left.
const form = document.getElementById("filters");
const columns = [...document.querySelectorAll(".chart button")];
const responses = [...document.querySelectorAll("#responses button")];
const cards = [...document.querySelectorAll("#cards > article")].map((node) => ({ node, ...node.dataset }));
const figure = (count) => count.toLocaleString("en");
const chosen = (name) => form.elements[name]?.value ?? "";
const within = (card, { first, last }) => card.month !== "" && +first <= +card.month && +card.month <= +last;

function fits(card, facets, words) {
  if (!facets.every(([name, value]) => card[name].split("|").includes(value))) return false;
  return words.every((word) => (card.text ??= card.node.textContent.toLowerCase()).includes(word));
}

function draw(fitting) {
  const counts = columns.map((column) => {
    const inside = fitting.filter((card) => within(card, column.dataset));
    return [["note", "question"], ["likely"], ["certain"]].map((leads) => inside.filter((card) => leads.includes(card.certainty)).length);
  });
  const totals = counts.map(([other, likely, certain]) => other + likely + certain);
  const peak = Math.max(0, ...totals);
  columns.forEach((column, at) => {
    const [other, likely, certain] = counts[at];
    counts[at].forEach((count, part) => (column.children[part].style.height = `${(100 * count) / (peak || 1)}%`));
    column.title = column.ariaLabel = `${column.dataset.name}: ${figure(certain)} certain, ${figure(likely)} likely, ${figure(other)} other`;
    column.ariaPressed = column.dataset.name === chosen("period");
  });
  const busiest = columns[totals.indexOf(peak)].dataset.name;
  document.getElementById("peak").textContent = peak ? `At most ${figure(peak)}, in ${busiest}.` : "";
}

function update() {
  const facets = ["response", "kind", "certainty", "link", "ending", "change"].filter(chosen).map((name) => [name, chosen(name)]);
  const words = chosen("text").toLowerCase().split(/\s+/).filter(Boolean);
  const period = columns.find((column) => column.dataset.name === chosen("period"))?.dataset;
  const fitting = cards.filter((card) => fits(card, facets, words));
  const shown = new Set(period ? fitting.filter((card) => within(card, period)) : fitting);
  for (const card of cards) card.node.hidden = !shown.has(card);
  for (const button of responses) button.ariaPressed = button.dataset.response === chosen("response");
  if (columns.length) draw(fitting);
  const all = `${figure(cards.length)} ${cards.length === 1 ? "issue" : "issues"}`;
  document.getElementById("shown").textContent = shown.size === cards.length ? all : `${figure(shown.size)} of ${all}`;
  document.getElementById("none").hidden = shown.size > 0;
}

function toggle(name, value) {
  form.elements[name].value = chosen(name) === value ? "" : value;
  update();
  if (chosen(name)) document.getElementById("issues").scrollIntoView();
}

function refilter() {
  update();
  const heading = document.getElementById("issues");
  if (heading.getBoundingClientRect().top < 0) heading.scrollIntoView();
}

for (const button of responses) button.addEventListener("click", () => toggle("response", button.dataset.response));
for (const column of columns) column.addEventListener("click", () => toggle("period", column.dataset.name));
form.addEventListener("input", refilter);
form.addEventListener("reset", () => setTimeout(refilter));
form.addEventListener("submit", (event) => event.preventDefault());
// A browser puts the filters' values back after a reload.
addEventListener("pageshow", update);
update();
