"""Side bets on a Crabjack roll."""

from taverndice.core.claims import ANY_ROLL, about_one_roll

CLAIMS = {
    "wins": about_one_roll(
        "{name} wins on this roll",
        lambda state, face, _: state.decides(face) in ("target", "jackpot"),
    ),
    "busts": about_one_roll(
        "{name} busts on this roll", lambda state, face, _: state.decides(face) == "bust"
    ),
    **ANY_ROLL,
}
