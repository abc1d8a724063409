"""The map and its tracks, with what the last play changed."""

from collections import Counter
from collections.abc import Sequence

from markupsafe import Markup

from brink.document.templates import fill, part
from brink.games.drawing.picture import NOTHING, Badge, Overlay, Parts, Picture
from brink.games.twilight_struggle.map import layout
from brink.games.twilight_struggle.wording import card_lines, standing, would_score
from referee.record import Superpower
from referee.twilight_struggle import tracks
from referee.twilight_struggle.countries import COUNTRIES, REGION_OF, REGIONS, Country, Region
from referee.twilight_struggle.state import Table
from referee.words import title

_country, _score, _focus, _track, _race, _points, _cards = (
    part(__package__, "parts.html", name)
    for name in ("country", "score", "focus", "track", "race", "points", "cards")
)
_TRACKS = {
    "turn": ("turn", "Turn"),
    "defcon": ("defcon", "DEFCON"),
    "vp": ("vp", "VP"),
    "military_ops": ("military", "Military Ops"),
    "space": ("space", "Space race"),
}


class Map(Picture[Table]):
    """The board as a map of the world, with its tracks."""

    def __init__(self, start: Table) -> None:
        self._focus: Region = "europe"
        self.begin_play(start)

    def begin_play(self, state: Table) -> None:
        self._before = state.copy()

    def parts(self, state: Table) -> Parts:
        before = self._before
        changed = Counter(
            REGION_OF[country]
            for side, points in state.influence.items()
            for country, _ in points.items() - before.influence[side].items()
        )
        self._focus = max(sorted(changed), key=changed.__getitem__, default=self._focus)
        return {
            **{country: self._country(state, country) for country in COUNTRIES},
            **{region: _score(*would_score(state, region).values()) for region in REGIONS},
            "focus": _focus(layout.VIEW_BOXES[self._focus]),
            "turn": _track("Turn", range(1, tracks.LAST_TURN + 1), state.turn, before.turn),
            "defcon": _track("DEFCON", range(tracks.PEACE, 0, -1), state.defcon, before.defcon),
            "vp": _points(state.usa_lead, before.usa_lead, tracks.WINNING_LEAD),
            "military": _race(
                "Military Ops",
                tracks.MOST_MILITARY_OPS,
                _pair(state.military_ops),
                _pair(before.military_ops),
            ),
            "space": _race("Space race", tracks.LAST_BOX, _pair(state.space), _pair(before.space)),
            "cards": _cards(*card_lines(state)),
            **_not_given(state),
        }

    def whole(self, parts: Parts) -> Markup:
        return self._filled("map.html", parts, NOTHING, caption="", is_tapped=False)

    def draw(self, state: Table, overlay: Overlay = NOTHING) -> Markup:
        """The overlay's cities are countries. Play is followed to where some of them are."""
        parts, lit = self.parts(state), Counter(REGION_OF[it] for it in overlay.cities)
        if lit and not (self._focus in lit and state.influence != self._before.influence):
            self._focus = max(lit, key=lit.__getitem__)
        parts = {**parts, "focus": _focus(layout.VIEW_BOXES[self._focus])}
        caption = "" if state.unknown else standing(state)
        return self._filled("map.html", parts, overlay, caption=caption, is_tapped=True)

    def detail(self, state: Table, badges: Sequence[Badge]) -> Markup:
        """The part with these countries, for a page that has the whole map and so its styles."""
        overlay = Overlay(cities=[badge.city for badge in badges], badges=badges)
        box = layout.box_around(overlay.cities)
        return self._filled("detail.html", self.parts(state), overlay, box=box, is_tapped=False)

    def _filled(self, template: str, parts: Parts, overlay: Overlay, **more: object) -> Markup:
        return fill(
            __package__,
            template,
            parts=parts,
            overlay=overlay,
            lit_regions={REGION_OF[country] for country in overlay.cities},
            layout=layout,
            countries=COUNTRIES,
            region_of=REGION_OF,
            regions={region: title(region) for region in REGIONS},
            **more,
        )

    def _country(self, table: Table, country: Country) -> Markup:
        now, before = table.influence, self._before.influence
        usa, ussr = now["usa"][country], now["ussr"][country]
        leader: Superpower = "usa" if usa > ussr else "ussr"
        controller = leader if table.controls(leader, country) else None
        changes = usa - before["usa"][country], ussr - before["ussr"][country]
        return _country((usa, ussr), changes, controller)


def _not_given(table: Table) -> Parts:
    """What stands in for the parts that a partial position leaves out."""
    parts = {
        part: _cards(f"{name}: not given")
        for field, (part, name) in _TRACKS.items()
        if field in table.unknown
    }
    if "influence" in table.unknown:
        parts |= dict.fromkeys(REGIONS, _score("?", "?"))
        parts["cards"] = _cards("The map has only the influence that was given, and its changes.")
    elif table.unknown:
        parts["cards"] = _cards()
    return parts


def _pair(values: dict[Superpower, int]) -> tuple[int, int]:
    return values["usa"], values["ussr"]
