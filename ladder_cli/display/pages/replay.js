"use strict";
// Shows positions that are already drawn. It knows no rule of any game.
const byId = (id) => document.getElementById(id);
const { pieces, rounds } = JSON.parse(byId("game").textContent);
const drawn = (n) => (typeof pieces[n] === "string" ? pieces[n] : pieces[n].map(drawn).join(""));

const frames = rounds.flatMap((round) =>
  round.frames.map(([table, told, ending, standings], move) => (
    { round, move, table, told, ending, standings }
  )),
);
const last = frames.length - 1;
const isEnd = ({ round, move }) => move === round.frames.length - 1;
const startOf = (round) => frames.findIndex((frame) => frame.round === round);
const [table, list, slider, chooser] = ["table", "moves", "slider", "round"].map(byId);
const GAP = 4; // between the parts of the table, in pixels
let at = 0;
let listed = null;

// A round with hidden cards lists no move before it is made.
function listMoves({ round, move }) {
  const item = ([, told], each) =>
    `<li><button tabindex="-1" value="${each}"><span class="faint">${each || ""}</span>` +
    `<span>${drawn(told)}</span></button></li>`;
  const wanted = round.isOpen ? round.frames.length : move + 1;
  if (listed !== round) list.replaceChildren();
  listed = round;
  for (let each = list.children.length; each > wanted; each--) list.lastChild.remove();
  for (let each = list.children.length; each < wanted; each++) {
    list.insertAdjacentHTML("beforeend", item(round.frames[each], each));
  }
}

function highlightMove(move, takesFocus) {
  for (const old of list.querySelectorAll("[aria-current]")) {
    old.removeAttribute("aria-current");
    old.tabIndex = -1;
  }
  const item = list.children[move];
  item.firstChild.setAttribute("aria-current", "step");
  item.firstChild.tabIndex = 0;
  if (takesFocus) item.firstChild.focus({ preventScroll: true });
  scrollWithin(list, [item]);
}

// Centres some parts of a box, and returns whether they fit. The page itself does not move.
function scrollWithin(box, parts) {
  if (!parts.length) return true;
  const top = Math.min(...parts.map((part) => part.offsetTop));
  const bottom = Math.max(...parts.map((part) => part.offsetTop + part.offsetHeight));
  const spare = box.clientHeight - (bottom - top);
  if (top < box.scrollTop || bottom > box.scrollTop + box.clientHeight) {
    box.scrollTop = top - Math.max(0, spare / 2);
  }
  return spare >= 0;
}

const partsThatMatter = (box) =>
  [...box.children].filter((part) => part.matches(".active, .changed") || part.querySelector(".fresh"));

// On a short screen, the middle of the table gives up the room that the seats need.
function shareRoom(middle, seats) {
  const heights = (box) => partsThatMatter(box).map((part) => part.offsetHeight + GAP);
  const needed = heights(seats).reduce((sum, height) => sum + height, 0);
  const spare = table.clientHeight - Math.max(0, ...heights(middle)) - 2 * GAP;
  seats.style.minHeight = `${Math.min(needed + GAP, spare, seats.scrollHeight + 1)}px`;
}

// Says how many of a box's parts are out of sight, above it and below.
function countHidden(box) {
  const parts = [...box.children];
  const end = box.scrollTop + box.clientHeight;
  const hidden = {
    "\u25B2": parts.filter((part) => part.offsetTop < box.scrollTop - 2 * GAP).length,
    "\u25BC": parts.filter((part) => part.offsetTop + part.offsetHeight > end + 2 * GAP).length,
  };
  const signs = Object.entries(hidden).filter(([, n]) => n).map(([arrow, n]) => `${arrow} ${n} more`);
  table.dataset[box.className] = signs.join(" ");
}

// Everything keeps its place. If not all that changed fits, the mover and their card's place do.
function keepInSight(scrolled = []) {
  const [middle, seats] = table.children;
  table.dataset.middle = table.dataset.seats = "";
  if (!seats) return;
  shareRoom(middle, seats);
  scrolled.forEach((top, each) => (table.children[each].scrollTop = top));
  const piles = partsThatMatter(middle);
  if (!scrollWithin(middle, piles)) scrollWithin(middle, piles.slice(-1));
  if (!scrollWithin(seats, partsThatMatter(seats))) scrollWithin(seats, [seats.querySelector(".active")]);
  [middle, seats].forEach(countHidden);
}

function show(wanted) {
  at = Math.max(0, Math.min(last, wanted));
  const frame = frames[at];
  const listHasFocus = list.contains(document.activeElement);
  const scrolled = [...table.children].map((box) => box.scrollTop);
  table.innerHTML = drawn(frame.table);
  byId("standings").innerHTML = drawn(frame.standings);
  byId("told").innerHTML = `<p>${drawn(frame.told)}</p>${drawn(frame.ending)}`;
  keepInSight(scrolled);
  listMoves(frame);
  highlightMove(frame.move, listHasFocus);
  chooser.selectedIndex = rounds.indexOf(frame.round);
  slider.value = at;
  slider.setAttribute("aria-valuetext", `${chooser.value}, move ${frame.move}`);
  for (const [id, goal] of Object.entries(goals)) {
    byId(id)?.setAttribute("aria-disabled", goal() === at);
  }
}

// The position is kept in the address: #round-2, #round-2-move-5 or #round-2-end.
function fragmentOf(frame) {
  const round = `#round-${frame.round.number}`;
  if (frame.move === 0) return round;
  return isEnd(frame) ? `${round}-end` : `${round}-move-${frame.move}`;
}

function showFragment() {
  const [, number, end, move = 0] = location.hash.match(/^#round-(\d+)(?:(-end)|-move-(\d+))?$/) ?? [];
  const round = rounds.find((each) => each.number === Number(number));
  show(round ? startOf(round) + Math.min(end ? Infinity : move, round.frames.length - 1) : 0);
}

function stepTo(wanted) {
  show(wanted);
  if (table.getBoundingClientRect().top < 0) scrollTo(0, 0);
  try {
    history.replaceState(null, "", fragmentOf(frames[at]));
  } catch {
    // Safari refuses this when a key is held down, and a preview may forbid it.
  }
}

// Where each button and key leads.
function nextFrame(isWanted) {
  const index = frames.findIndex((frame, each) => each > at && isWanted(frame));
  return index < 0 ? at : index;
}
const goals = {
  deal: () => startOf(frames[Math.max(0, at - 1)].round),
  back: () => Math.max(0, at - 1),
  next: () => Math.min(last, at + 1),
  result: () => nextFrame(isEnd),
  mark: () => nextFrame(({ round, move }) => round.marks.includes(move)),
};
const keys = {
  Home: () => 0,
  ArrowLeft: goals.back,
  ArrowRight: goals.next,
  End: () => last,
  m: goals.mark,
  M: goals.mark,
  "[": () => startOf(rounds[Math.max(0, chooser.selectedIndex - 1)]),
  "]": () => nextFrame(({ move }) => move === 0),
};

for (const [id, goal] of Object.entries(goals)) {
  byId(id)?.addEventListener("click", () => stepTo(goal()));
}
slider.max = last;
slider.addEventListener("input", () => show(Number(slider.value)));
slider.addEventListener("change", () => stepTo(at));
chooser.addEventListener("change", () => stepTo(startOf(rounds[chooser.selectedIndex])));
list.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button) stepTo(startOf(listed) + Number(button.value));
});
document.addEventListener("keydown", (event) => {
  // Some keyboards need AltGr or Option for a bracket.
  const isShortcut = (event.altKey || event.ctrlKey) && !"[]".includes(event.key);
  if (keys[event.key] && !isShortcut && !event.metaKey) {
    event.preventDefault();
    stepTo(keys[event.key]());
  }
});
table.addEventListener("scroll", ({ target }) => target.matches(".middle, .seats") && countHidden(target), true);
addEventListener("resize", () => keepInSight());
addEventListener("hashchange", () => {
  showFragment();
  scrollTo(0, 0);
});
document.body.classList.add("live");
showFragment();
