// The rolls in the news, played out on the page as it was, so that nothing yet shows how they fell.

import { moving } from "./felt.js";
import { play } from "./sound.js";
import { playHands, throwDie, throwElsewhere } from "./throws.js";

const ROLLS = ["roll", "typed-roll", "has-rolled"];
const boardOf = (game) => document.querySelector(`[data-game="${game}"]`);

// Once every die has come to rest, this gives the function that takes them off the felt.
export async function roll(news) {
  const rolls = news.filter(({ event }) => ROLLS.includes(event)).flatMap(placed);
  if (rolls.length && !moving()) play("clack");
  if (!moving()) return;
  const throws = [...new Set(rolls.map(({ board }) => board))].flatMap((board) => {
    const here = rolls.filter((rolled) => rolled.board === board);
    const hands = here.filter(({ slot }) => slot.closest("[data-cups]"));
    const dice = here.filter((rolled) => !hands.includes(rolled));
    return [...dice.map(throwDie), ...inColumns(hands).map(playHands)];
  });
  const hidden = rolls.flatMap(({ slots }) => slots);
  hidden.forEach((slot) => (slot.dataset.rolling = ""));
  const unseen = news.filter(({ event, game }) => event === "roll" && !boardOf(game));
  await Promise.all([...throws.map(({ rested }) => rested), ...unseen.map(throwElsewhere)]);
  return () => {
    hidden.forEach((slot) => delete slot.dataset.rolling);
    throws.forEach(({ clear }) => clear());
  };
}

// Each gets a canvas of its own, since a frame costs as much as its canvas is large.
function inColumns(hands) {
  const left = ({ slot }) => slot.closest("[data-cups] > *").offsetLeft;
  return [...new Set(hands.map(left))].map((edge) => hands.filter((hand) => left(hand) === edge));
}

// A roll with the place on its board that waits for it, if that is on this page.
function placed({ event, game, seat, sides, faces, moment = "plain" }) {
  const board = boardOf(game);
  const waiting = sides ? `[data-roll="${seat}:${sides}"]` : `[data-roll^="${seat}:"]`;
  const found = [...(board?.querySelectorAll(waiting) ?? [])];
  const inHand = found.filter((slot) => !slot.matches(".spare"));
  const slots = inHand.length ? inHand : found.slice(0, 1);
  if (!slots.length) return [];
  const [slot] = slots;
  const hope = slot.closest("[data-hope]")?.dataset.hope;
  const [typed, covered] = [event === "typed-roll", slot.matches(".cup")];
  return [{ board, slot, slots, sides, faces, typed, covered, moment, hope }];
}
