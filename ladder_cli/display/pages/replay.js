"use strict";
// Shows positions that are already drawn. It knows no rule of any game.
const byId = (id) => document.getElementById(id);
const { pieces, rounds, marks } = JSON.parse(byId("game").textContent);
const drawn = (n) => (typeof pieces[n] === "string" ? pieces[n] : pieces[n].map(drawn).join(""));

const frames = rounds.flatMap((moves, round) =>
  moves.map(([table, told, ending, standings], move) => (
    { round, move, table, told, ending, standings, marked: marks[round].includes(move) }
  )),
);
const last = frames.length - 1;
const startOf = (round) => frames.findIndex((frame) => frame.round === round);
const [list, slider, chooser] = ["moves", "slider", "round"].map(byId);
let at = 0;
let listed = null;

function listMoves(round) {
  const item = ({ move, told }) =>
    `<li><button tabindex="-1" value="${move}"><span class="faint">${move || ""}</span>` +
    `<span>${drawn(told)}</span></button></li>`;
  list.innerHTML = frames.filter((frame) => frame.round === round).map(item).join("");
  listed = round;
}

function pickOut(move, takesFocus) {
  for (const old of list.querySelectorAll("[aria-current]")) {
    old.removeAttribute("aria-current");
    old.tabIndex = -1;
  }
  const item = list.children[move];
  item.firstChild.setAttribute("aria-current", "step");
  item.firstChild.tabIndex = 0;
  if (takesFocus) item.firstChild.focus({ preventScroll: true });
  // scrollIntoView would move the whole page on a phone.
  list.scrollTop = item.offsetTop - (list.clientHeight - item.offsetHeight) / 2;
}

function show(wanted) {
  at = Math.max(0, Math.min(last, wanted));
  const frame = frames[at];
  const listHasFocus = list.contains(document.activeElement);
  byId("table").innerHTML = drawn(frame.table);
  byId("standings").innerHTML = drawn(frame.standings);
  byId("told").innerHTML = `<p>${drawn(frame.told)}</p>${drawn(frame.ending)}`;
  if (listed !== frame.round) listMoves(frame.round);
  pickOut(frame.move, listHasFocus);
  chooser.selectedIndex = frame.round;
  slider.value = at;
  slider.setAttribute("aria-valuetext", `${chooser.value}, move ${frame.move}`);
  for (const [id, goal] of Object.entries(goals)) {
    byId(id)?.setAttribute("aria-disabled", goal() === at);
  }
}

// Where each button and key leads.
const found = (index) => (index < 0 ? at : index);
const goals = {
  first: () => 0,
  back: () => Math.max(0, at - 1),
  next: () => Math.min(last, at + 1),
  last: () => last,
  mark: () => found(frames.findIndex((frame, index) => frame.marked && index > at)),
};
const keys = {
  Home: goals.first,
  ArrowLeft: goals.back,
  ArrowRight: goals.next,
  End: goals.last,
  m: goals.mark,
  M: goals.mark,
  "[": () => startOf(Math.max(0, frames[at].round - 1)),
  "]": () => found(startOf(frames[at].round + 1)),
};

// On a phone, the card that moved may be out of sight.
function stepTo(wanted) {
  show(wanted);
  if (!list.contains(document.activeElement)) {
    byId("table").querySelector(".fresh")?.scrollIntoView({ block: "nearest" });
  }
}

for (const [id, goal] of Object.entries(goals)) {
  byId(id)?.addEventListener("click", () => stepTo(goal()));
}
slider.max = last;
slider.addEventListener("input", () => show(Number(slider.value)));
chooser.addEventListener("change", () => show(startOf(chooser.selectedIndex)));
list.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button) show(startOf(listed) + Number(button.value));
});
document.addEventListener("keydown", (event) => {
  // Some keyboards need AltGr or Option for a bracket.
  const isShortcut = (event.altKey || event.ctrlKey) && !"[]".includes(event.key);
  if (keys[event.key] && !isShortcut && !event.metaKey) {
    event.preventDefault();
    stepTo(keys[event.key]());
  }
});
document.body.classList.add("live");
show(0);
