"""Side bets on a Crabjack roll."""

from taverndice.core.claims import ANY_ROLL, about_one_roll

CLAIMS = {
    "wins": about_one_roll(
        "crabjack.will-win",
        lambda state, face, _: state.decides(face) in ("target", "jackpot"),
    ),
    "busts": about_one_roll(
        "crabjack.will-bust", lambda state, face, _: state.decides(face) == "bust"
    ),
    **ANY_ROLL,
}
