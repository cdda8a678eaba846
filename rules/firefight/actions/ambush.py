"""Ambush: who surprises whom as a fight begins. Each edition's `rounds.begin` rewards the winners."""

from maps.base.words import listed
from rules.battlefield import perception
from rules.engine.step import Step
from rules.firefight.actions.hiding import awareness_check, opponents_of, reveal, stealth_against, stealth_check
from rules.firefight.combat.darkness import shadow
from rules.firefight.combat.tasks import roll_checks
from rules.stealth.ambush import is_off_guard, those_who_roll


def roll_ambush(step: Step) -> dict[int, list[int]]:
    """Rolls each hider's Stealth against the opponents' Awareness. Returns, by watcher, the hiders unnoticed."""
    encounter = step.encounter
    hiding = [who for who in encounter.combatants if who.hiding and not who.character.out]
    rivals = {who.id: those_who_roll(opponents_of(encounter, who)) for who in hiding}
    hiders = [who for who in hiding if rivals[who.id]]
    watchers = list({watcher.id: watcher for hider in hiders for watcher in rivals[hider.id]}.values())

    # Everyone rolls once, however many opponents there are.
    totals = roll_checks(
        step,
        [
            *((hider, stealth_check(encounter.rules, hider)) for hider in hiders),
            *((watcher, awareness_check(encounter.rules, watcher)) for watcher in watchers),
        ],
    )
    alertness = {watcher.id: total for watcher, total in zip(watchers, totals[len(hiders) :], strict=True)}

    fooled_by: dict[int, list[int]] = {}
    for hider, total in zip(hiders, totals, strict=False):
        # A hider surprises each opponent whose roll it beats. Poor light helps it, as far as that one's eyes go.
        against = rivals[hider.id]
        light = {watcher.id: found.value for watcher in against if (found := shadow(encounter, watcher, hider))}
        fooled = [watcher for watcher in against if total + light.get(watcher.id, 0) > alertness[watcher.id]]
        for watcher in fooled:
            fooled_by.setdefault(watcher.id, []).append(hider.id)
        text = f"{hider.name} surprises {listed([watcher.name for watcher in fooled]) if fooled else 'nobody'}."
        contests = ((each, stealth_against(total, alertness[each.id])) for each in against)
        working = (contest.in_words(light.get(each.id, 0), each.name) for each, contest in contests)
        step.log("save", text, detail="\n".join(working))

        # An opponent who is not surprised, and has the hider in sight, spots it.
        alert = (watcher for watcher in against if watcher not in fooled)
        if spotter := next((watcher for watcher in alert if perception.line_to(encounter, watcher, hider).seen), None):
            reveal(step, hider, f"{spotter.name} spots {hider.name}.")

    # Guards have had their chance as the hider crept up. Until one of them is alert, they are surprised with no roll.
    if not any(who.watch for who in watchers):
        for hider in (who for who in hiding if step[who.id].hiding):
            for guard in filter(is_off_guard, opponents_of(encounter, hider)):
                fooled_by.setdefault(guard.id, []).append(hider.id)
        if surprised := [step[who].name for who in fooled_by if is_off_guard(step[who])]:
            step.log("action", f"Taken by surprise: {listed(surprised)}.")
    return fooled_by
