"""Making a pack ready for play: names resolved, gaps filled, and the map indexed."""

from msgspec.structs import replace

from referee.defcon_1.components import BLOCS, Ability, Bloc, Resource, name
from referee.defcon_1.packs.names import PackNames
from referee.defcon_1.packs.pack import Board, DefconTrack, Link, Pack, Technology, Tecsat

_NUCLEAR: tuple[Ability, ...] = ("a-bomb", "h-bomb", "tsar-bomba", "icbm")
# For a pack of a few areas: no limits, and the technologies that the rules themselves name.
BARE_BOARD = Board(
    technologies={
        name(ability).upper(): Technology([1], grants=[ability], source="made-up", given=["grants"])
        for ability in _NUCLEAR
    }
)
_BARE_TRACK = DefconTrack((4, 4, 4, 4, 1), source="made-up")
_BARE_TECSAT = Tecsat(["recon", "communication", "spy"], source="made-up")


def with_all_boards(pack: Pack) -> Pack:
    return replace(pack, blocs={bloc: pack.blocs.get(bloc, BARE_BOARD) for bloc in BLOCS})


class Kit:
    """A pack made ready for play. Making one raises `Unreadable` at a name that it lacks."""

    def __init__(self, pack: Pack) -> None:
        filled = with_all_boards(pack)
        self.names = PackNames(filled)
        self.pack = pack = self.names.spell(filled)
        self.areas, self.seas, self.boards = pack.areas, pack.seas, pack.blocs
        self.track = pack.defcon or _BARE_TRACK
        self.tecsat = pack.tecsat or _BARE_TECSAT
        # The areas of each territory; a sea is a territory of one area.
        self.regions = self.names.territories | {sea: [sea] for sea in self.seas}
        self.region_of = {place: name for name, places in self.regions.items() for place in places}
        self.links: dict[str, dict[str, Link]] = {region: {} for region in self.regions}
        for link in pack.links:
            for end in link.to:
                if (known := self.links[end].get(link.origin)) is None or known.makes_up():
                    self.links[link.origin][end] = self.links[end][link.origin] = link
        self.has_made_up_links = any(link.makes_up() for link in pack.links)
        self.lands_by: dict[str, list[str]] = {}
        self.seas_by: dict[str, list[str]] = {}
        for place, region in self.region_of.items():
            regions = dict.fromkeys((region, *self.links[region]))
            near = [other for each in regions for other in self.regions[each] if other != place]
            self.lands_by[place] = [other for other in near if other in self.areas]
            self.seas_by[place] = [other for other in near if other in self.seas]
        self.passives = {
            bloc: [(key, each) for key, held in board.technologies.items() for each in held.passive]
            for bloc, board in self.boards.items()
        }
        self.cores = {area.main: name for name, area in self.areas.items() if area.core}
        self.levels = [5 - at for at, spaces in enumerate(self.track.spaces) for _ in range(spaces)]

    def icons(self, place: str) -> list[Resource]:
        if place in self.areas:
            return self.areas[place].resources
        oil: list[Resource] = ["oil"]
        return oil * self.seas[place].oil

    def core_territory(self, bloc: Bloc) -> list[str]:
        return self.regions[self.region_of[self.cores[bloc]]] if bloc in self.cores else []
