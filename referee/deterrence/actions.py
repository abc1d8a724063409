"""The steps of a match of Deterrence. Those of a side are written as `solve move` writes them."""

from msgspec import field

from referee.deterrence import record
from referee.deterrence.components import City, Piece, a_piece, line_name
from referee.record import Action, Superpower
from referee.words import title


class Attack(Action, frozen=True, tag="attack"):
    """Strike first, with all of a city's missiles."""

    source: City = field(name="from")

    def as_move(self, by: Superpower) -> record.Attack:
        return record.Attack(by, self.source)

    def __str__(self) -> str:
        return f"attack from {title(self.source)}"


class Retaliate(Action, frozen=True, tag="retaliate"):
    """Answer a hit, with all of a city's missiles."""

    source: City = field(name="from")

    def as_move(self, by: Superpower) -> record.Retaliate:
        return record.Retaliate(by, self.source)

    def __str__(self) -> str:
        return f"retaliate from {title(self.source)}"


class Concede(Action, frozen=True, tag="concede"):
    def as_move(self, by: Superpower) -> record.Concede:
        return record.Concede(by)

    def __str__(self) -> str:
        return "give up the retaliation"


class Detente(Action, frozen=True, tag="detente"):
    def as_move(self, by: Superpower) -> record.Detente:
        return record.Detente(by)

    def __str__(self) -> str:
        return "declare Détente"


class Treaty(Action, frozen=True, tag="treaty"):
    city: City
    space: int
    piece: Piece

    def as_move(self, by: Superpower) -> record.Treaty:
        return record.Treaty(by, self.city, self.space, self.piece)

    def __str__(self) -> str:
        place = line_name(self.city, self.space)
        return f"make a treaty, giving up {a_piece(self.piece)} from {place}"


class Pass(Action, frozen=True, tag="pass"):
    """The USA ends its turn without a declaration. A record does not show it."""

    def __str__(self) -> str:
        return "declare nothing"


class Draw(Action, frozen=True, tag="draw"):
    """Begin a build."""

    def __str__(self) -> str:
        return "draw three pieces"


class Redraw(Action, frozen=True, tag="redraw"):
    def __str__(self) -> str:
        return "put the three back and draw again"


class Place(Action, frozen=True, tag="build"):
    """Keep one of the pieces drawn. With counter-espionage, also choose what the spy sees."""

    placed: Piece
    city: City
    counter_espionage: bool = False
    spied: Piece | None = None

    def __str__(self) -> str:
        place = f"place {a_piece(self.placed)} in {title(self.city)}"
        return f"{place}, and show the spy {a_piece(self.spied)}" if self.spied else place


class Dealt(Action, frozen=True, tag="dealt"):
    """Chance gives a city its second piece."""

    city: City
    piece: Piece

    def __str__(self) -> str:
        return f"{title(self.city)} is dealt {a_piece(self.piece)}"


class Drawn(Action, frozen=True, tag="drawn"):
    """Chance gives one of the three pieces from the bag."""

    piece: Piece

    def __str__(self) -> str:
        return f"the bag gives {a_piece(self.piece)}"


class Spied(Action, frozen=True, tag="spied"):
    """Chance shows the spy one of the two pieces rejected."""

    piece: Piece

    def __str__(self) -> str:
        return f"the spy sees {a_piece(self.piece)}"


WholeMove = Attack | Retaliate | Concede | Detente | Treaty
DeterrenceAction = WholeMove | Pass | Draw | Redraw | Place | Dealt | Drawn | Spied
