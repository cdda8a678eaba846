"""Every switch of the rules. A preset is no more than a setting of some of them."""

from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from maps.base.frozen import Frozen
from rules.fudge.model.weapons import Frailty
from rules.pages.fields import listed, titled

Pacing: TypeAlias = Literal["alternating", "simultaneous", "story"]


class Options(Frozen):
    """The optional rules, in the order of the rules page."""

    pacing: Annotated[
        Literal[Pacing, "by_initiative"],
        listed(
            alternating="Alternating turns",
            simultaneous="Simultaneous rounds",
            story="Story elements",
            by_initiative="Let the initiative roll decide",
        ),
    ] = titled("Pacing", "By the roll: a tie is fought simultaneously, and a winner strikes first.")
    initiative: Annotated[
        Literal["once", "each_round", "fixed"],
        listed(once="Rolled once", each_round="Rolled every round", fixed="Without dice"),
    ] = titled("Initiative", "Gifts and wounds count either way.")
    agile_initiative: bool = titled("Initiative by Agility", "Agility takes the place of the initiative trait.")
    ties: Annotated[Literal["contest", "together"], listed(contest="Roll a contest", together="Act at once")] = titled(
        "Tied initiative", "Foes who act at once declare first; then all their attacks land."
    )
    forced_checks: bool = titled("Forced initiative checks", "Throw off a foe's timing: both roll for this round.")
    multiple_actions: bool = titled("Multiple actions", "Major characters take more actions, at a penalty to all.")
    extra_turns: bool = titled("Extra turns", "The very quick act again later in the round, at half speed.")

    opposed: bool = titled("Opposed rolls", "Off, only the attacker rolls, against the Difficulty To Be Hit.")
    out_of_turn: bool = titled("Defences out of turn", "Give up the coming turn to dodge or parry.")
    tactics: Annotated[
        Literal["all_out", "stances", "none"],
        listed(all_out="All-out offence and defence", stances="Stances, +2/−2 to −2/+2", none="None"),
    ] = titled("Melee tactics")
    outnumbering: bool = titled("Being outnumbered", "Each adjacent foe after the first is a penalty in melee.")
    cover: bool = titled("Cover", "What hides the target hinders the attack.")
    hard_to_dodge: Annotated[
        Literal["guns_and_bows", "bows", "nothing"],
        listed(guns_and_bows="Guns and bows", bows="Bows only", nothing="Nothing"),
    ] = titled("Hard to dodge", "Defence rolls against these are at a penalty.")
    distance_modifiers: bool = titled("Distance modifiers", "The distance table modifies the attacker.")
    fumbles: bool = titled("Fumbles and breakage", "Blanks can drop or break a melee weapon.")
    techniques: bool = titled("Special techniques", "A trained unarmed fighter may hit harder.")

    ammunition: Annotated[
        Literal["endless", "blanks", "reloads", "rounds"],
        listed(
            endless="Never runs out",
            blanks="Blanks empty the gun",
            reloads="Blanks empty it; count reloads",
            rounds="Count every round",
        ),
    ] = titled("Ammunition", "The first roll of a fight never empties or jams a gun.")
    jams: bool = titled("Jams", "Blanks can jam a gun for the rest of the fight.")
    jam_modifier: Frailty = titled("Jam modifier for all", "For a sandstorm, say: −1 jams on one blank fewer.")
    ammo_dice: bool = titled("Ammo Dice", "Only one die for each earlier shot can come up empty.")
    volleys: bool = titled("Automatic fire", "Bursts, full auto, spraying and thrown volleys.")
    suppression: bool = titled("Suppression", "An automatic weapon holds an area.")
    players_need_grit: bool = titled("Players' characters check Grit", "Off, they brave suppression at will.")
    gunpoint: bool = titled("Gunpoint and standoffs", "Roll now, fire later.")
    standoff_only: bool = titled("At gunpoint, only drawing is safe", "Off, one who is quick enough may do anything.")
    lethality: Annotated[int, Field(ge=-5, le=5)] = titled("Lethality", "Added to every firearm's damage factor.")

    graze: Annotated[
        Literal["by_one", "exact", "never"],
        listed(by_one="A win by 1 or less", exact="A margin of 0", never="Never"),
    ] = titled("Graze", "A hit so narrow that it can do little harm.")
    margin_wounds: bool = titled("The margin adds to damage")
    sharp_proof: bool = titled("Mail cancels sharpness", "For armour that is marked so.")
    munchkin_weapons: bool = titled(
        "Death Munchkin's weapons", "They take the place of those of the same name.", default=False
    )
    one_shot: bool = titled("One-shot minor characters", "Any hit puts a minor character out.")
    damage_list: Annotated[
        Literal["author", "of_1995", "of_1993"], listed(author="The author's", of_1995="1995", of_1993="1993")
    ] = titled("Weapon builder's list")
    locational: bool = titled("Locational wound tracks", "Six tracks: head, torso, each arm and each leg.")
    hit_location: Annotated[
        Literal["random", "minors_torso", "torso"],
        listed(random="Random", minors_torso="Random; minor characters on the torso", torso="Always the torso"),
    ] = titled("Uncalled hits land", "With locational tracks.")
    called: Annotated[
        Literal["degree", "table", "never"],
        listed(degree="Need a minimum margin", table="Universal Called Shot Table", never="Not allowed"),
    ] = titled("Called attacks", "Offered with locational tracks, or when armour leaves gaps.")
    heal_each_wound: bool = titled("A healing roll for each wound", "Off, one roll treats them all.")

    detailed_battles: bool = titled("Detailed battles", "Roll Training, then apply offensive and defensive factors.")
    backdrop_every: Annotated[int, Field(ge=0, le=100)] = titled(
        "Rounds between backdrop rolls", "For armies marked as a backdrop. 0 leaves every roll to you."
    )

    @property
    def counts_reloads(self) -> bool:
        """Whether a character can run out of reloads."""
        return self.ammunition in ("reloads", "rounds")


_CORE: dict[str, object] = {
    "pacing": "alternating",
    "initiative": "once",
    "agile_initiative": False,
    "ties": "contest",
    "forced_checks": False,
    "multiple_actions": False,
    "extra_turns": False,
    "opposed": True,
    "out_of_turn": False,
    "tactics": "all_out",
    "outnumbering": True,
    "hard_to_dodge": "guns_and_bows",
    "distance_modifiers": False,
    "fumbles": False,
    "ammunition": "endless",
    "jams": False,
    "volleys": False,
    "suppression": False,
    "gunpoint": False,
    "graze": "by_one",
    "margin_wounds": True,
    "sharp_proof": False,
    "munchkin_weapons": False,
    "one_shot": False,
}
PRESETS: dict[str, dict[str, object]] = {
    "Core": _CORE,
    "Firefight!": _CORE
    | dict.fromkeys(("forced_checks", "multiple_actions", "distance_modifiers", "fumbles", "one_shot"), True)
    | dict.fromkeys(("jams", "volleys", "suppression", "gunpoint"), True)
    | {"initiative": "fixed", "ties": "together", "hard_to_dodge": "bows", "ammunition": "blanks", "graze": "never"},
    "Death Munchkin": _CORE
    | dict.fromkeys(("agile_initiative", "extra_turns", "out_of_turn", "sharp_proof", "munchkin_weapons"), True)
    | dict.fromkeys(("opposed", "outnumbering", "margin_wounds"), False)
    | {"tactics": "none", "hard_to_dodge": "nothing", "graze": "exact"},
}
"""Each sets the same options and leaves the others, such as locational tracks, as they were."""
