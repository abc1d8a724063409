"""The game master's posts, in English or Russian, as plain text or BBCode."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from brink.document.terminal import harmless
from referee.three_phase_war.components import Phase
from referee.three_phase_war.describe import event_of
from referee.three_phase_war.game import GAME
from referee.three_phase_war.language import ENGLISH, Event, Language
from referee.three_phase_war.record import Commit, Order, Resolve, WarRecord
from referee.three_phase_war.state import War
from referee.three_phase_war.view import seen_by

_ENGLISH_REPORT = {
    "title": "Three-phase war: results of the {phase:word} phase",
    "opening-title": "Three-phase war: post your orders for the {phase:word} phase",
    "orders": "Orders",
    "no-orders": "No orders were posted.",
    "events": "Rolls and outcomes",
    "no-events": "Nothing happened.",
    "standings": "Score and regions",
    "side": "{side}: {score:points}",
    "side-left": "{side} (left the game): {score:points}",
    "region": "{region}: {holding}",
    "region-captured": "{region} (captured by {captor}): {holding}",
    "nobody-wins": "Nobody survives, and nobody wins.",
    "proof": "Checking the dice",
    "seed": "Seed: {seed:verbatim}",
    "seed-hash": "Its SHA-256, published before the orders: {hash}",
    "no-hash": "No hash was published before the orders, so the seed was not fixed in advance.",
    "no-seed": "The dice were rolled by hand.",
    "formula": 'Roll n is 1 + (the SHA-256 of "seed:n", read as a number, modulo 6).',
    "hashes": "SHA-256 of the seeds still to be revealed",
    "hash": "The {phase:word} phase: {hash}",
    "next": "Orders for the {phase:word} phase are open.",
    "form": "Copy the lines that you need, and fill in the dots",
    "form-pre-nuclear": "Move … agglomerations from … to …"
    "|Build in …: … ABM, … silos, … bases"
    "|Patrol … with … squadrons"
    "|Bomb … with … squadrons, target population"
    "|Bomb … with … squadrons, target ABM"
    "|Bomb … with … squadrons, target silos"
    "|Bomb … with … squadrons, target bases",
    "form-nuclear": "Launch … missiles at …, target population"
    "|Launch … missiles at …, target facilities",
    "form-post-nuclear": "Defend … with … armies|Attack … with … armies",
}

_RUSSIAN_NOUNS = {
    "population": ("агломерация", "агломерации", "агломераций"),
    "abm": ("система ПРО", "системы ПРО", "систем ПРО"),
    "silos": ("шахта", "шахты", "шахт"),
    "bases": ("база", "базы", "баз"),
    "squadrons": ("эскадрилья", "эскадрильи", "эскадрилий"),
    "missiles": ("ракета", "ракеты", "ракет"),
    "armies": ("армия", "армии", "армий"),
    "points": ("очко", "очка", "очков"),
}

# Names and counted nouns stay in the nominative, and no verb takes its number or gender from a
# name, since the players' names cannot be declined.
_RUSSIAN = {
    "nothing": "ничего",
    "pre-nuclear": "доядерная",
    "nuclear": "ядерная",
    "post-nuclear": "постядерная",
    "population": "население",
    "abm": "системы ПРО",
    "silos": "шахты",
    "bases": "базы",
    "facilities": "военные объекты",
    "relocate": "{by}: переселение из региона «{source}» в регион «{to}», {count:population}.",
    "build": "{by}: строительство в регионе «{region}» — {built}.",
    "patrol": "{by}: патруль над регионом «{region}», {count:squadrons}.",
    "bomb": "{by}: бомбардировка региона «{region}», цель — {target:word}, {count:squadrons}.",
    "launch": "{by}: ядерный удар по региону «{region}», цель — {target:word}, {count:missiles}.",
    "defend": "{by}: оборона региона «{region}», {count:armies}.",
    "attack": "{by}: наступление на регион «{region}», {count:armies}.",
    "pass": "{by}: пас, {phase:word} фаза.",
    "too-few-silos": "{side}: уцелело шахт — {left}; отменено пусков по региону «{region}» — "
    "{lapsed}.",
    "too-few-bases": "{side}: уцелело баз — {left}; не хватило армий для региона «{region}» — "
    "{lapsed}.",
    "patrol-roll": "патруль ({guard}) против бомбардировщика ({side}) над регионом «{region}»",
    "abm-roll": "ПРО региона «{region}» против боеголовки ({side})",
    "attack-roll": "армия ({side}) в раунде {round} боя за регион «{region}»",
    "defence-roll": "армия обороны в раунде {round} боя за регион «{region}» (нападение: {side})",
    "shot-down": "Бросок {number}, {purpose}: {face}, цель сбита.",
    "missed": "Бросок {number}, {purpose}: {face}, промах.",
    "bombed": "Бомбардировщик ({side}) наносит удар по региону «{region}». Потери: {lost}.",
    "bombed-nothing": "Бомбардировщик ({side}) не находит цель ({target:word}) в регионе "
    "«{region}».",
    "launched": "Всего запущено ракет: {launched}; порог ядерной зимы — {winter}.",
    "winter": "Всего запущено ракет: {launched} при пороге {winter}. Наступает ядерная зима.",
    "struck": "Боеголовка ({side}) поражает регион «{region}». Потери: {lost}.",
    "struck-nothing": "Боеголовка ({side}) не находит цель ({target:word}) в регионе «{region}».",
    "killed": "{side}: +{gain:points}; {owner}: −{loss:points}.",
    "killed-own": "{owner}: −{loss:points}.",
    "emptied": "В регионе «{region}» не осталось агломераций, и его объекты потеряны: {lost}.",
    "battle": "Наступление на регион «{region}»: {side} — {attackers:armies}, "
    "оборона — {defenders:armies}.",
    "round": "Раунд {round}, броски {first}–{last}: {side} — {attack}; оборона — {defence}. "
    "Осталось армий: {attackers} против {defenders}.",
    "repelled": "{side}: армий не осталось, регион «{region}» не захвачен.",
    "captured": "{side}: регион «{region}» захвачен.",
    "withdrew": "{side}: отступление, регион «{region}» уже захвачен ({captor}).",
    "spoils": "{side}: +{gain:points} за регион «{region}» ({holding}).",
    "won": "Победитель: {winners}, {score:points}.",
    "shared": "Победу делят: {winners} ({score:points}).",
    "title": "Трёхфазная война: {phase:word} фаза, итоги",
    "opening-title": "Трёхфазная война: {phase:word} фаза, приём приказов",
    "orders": "Приказы",
    "no-orders": "Приказов не было.",
    "events": "Броски и результаты",
    "no-events": "Ничего не произошло.",
    "standings": "Счёт и регионы",
    "side": "{side}: {score:points}",
    "side-left": "{side} (вне игры): {score:points}",
    "region": "{region}: {holding}",
    "region-captured": "{region} (захвачен: {captor}): {holding}",
    "nobody-wins": "Выживших нет, победителей нет.",
    "proof": "Проверка бросков",
    "seed": "Зерно: {seed:verbatim}",
    "seed-hash": "Его SHA-256, опубликованный до приказов: {hash}",
    "no-hash": "Хеш не был опубликован до приказов, так что зерно не было закреплено заранее.",
    "no-seed": "Кубики бросали вручную.",
    "formula": 'Бросок n равен 1 + (SHA-256 строки "зерно:n" как число, по модулю 6).',
    "hashes": "SHA-256 ещё не раскрытых зёрен",
    "hash": "Фаза «{phase:word}»: {hash}",
    "next": "Следующая фаза — {phase:word}. Приказы принимаются.",
    "form": "Скопируйте нужные строки и заполните пропуски",
    "form-pre-nuclear": "Переместить из … в …: … агломерации"
    "|Построить в …: … ПРО, … шахты, … базы"
    "|Патрулировать …: … эскадрильи"
    "|Бомбить …: … эскадрильи, цель население"
    "|Бомбить …: … эскадрильи, цель ПРО"
    "|Бомбить …: … эскадрильи, цель шахты"
    "|Бомбить …: … эскадрильи, цель базы",
    "form-nuclear": "Удар по …: … ракеты, цель население|Удар по …: … ракеты, цель объекты",
    "form-post-nuclear": "Защищать …: … армии|Атаковать …: … армии",
}


def _russian_form(number: int) -> int:
    if 11 <= number % 100 <= 14:
        return 2
    return 0 if number % 10 == 1 else 1 if 2 <= number % 10 <= 4 else 2


LANGUAGES = {
    "en": ENGLISH.with_phrases(_ENGLISH_REPORT),
    "ru": Language(_RUSSIAN, _RUSSIAN_NOUNS, _russian_form),
}


# Forums share no way to escape a tag, so brackets become their full-width twins.
_NO_TAGS = str.maketrans("[]", "［］")


class Section(NamedTuple):
    """A heading, and the list under it."""

    heading: str
    items: Sequence[str] = ()


def as_text(post: Sequence[Section]) -> str:
    """Lines are left for the forum to wrap."""
    blocks = ([heading, *(f"- {item}" for item in items)] for heading, items in post)
    return "\n\n".join("\n".join(map(harmless, lines)) for lines in blocks) + "\n"


def as_bbcode(post: Sequence[Section]) -> str:
    blocks = []
    for heading, items in post:
        lines = [f"[b]{_inert(heading)}[/b]"]
        if items:
            lines += ["[list]", *(f"[*]{_inert(item)}" for item in items), "[/list]"]
        blocks.append("\n".join(lines))
    return "\n\n".join(blocks) + "\n"


def _inert(text: str) -> str:
    return harmless(text).translate(_NO_TAGS)


FORMATS = {"text": as_text, "bbcode": as_bbcode}


class Reporter:
    """The writer of the posts in one language. It has an onlooker's record, and so no secret."""

    def __init__(self, record: WarRecord, language: Language) -> None:
        self._record = seen_by(record, None)
        self._language = language
        self._hashes = {m.phase: m.hash for m in self._record.moves if isinstance(m, Commit)}

    def opening(self) -> list[Section]:
        """The call for orders, with the hashes that bind the game master."""
        war = GAME.replay(self._record)
        title = Section(self._say("opening-title", phase=war.phase))
        return [title, *self._standings(war), *self._hashes_ahead(war), self._form(war.phase)]

    def results(self, phase: Phase) -> list[Section]:
        """All that happened in a phase that has been resolved."""
        moves, say = self._record.moves, self._language.say
        index, closing = next(
            (index, move)
            for index, move in enumerate(moves)
            if isinstance(move, Resolve) and move.phase == phase
        )
        war = GAME.replay(self._record, index)
        events = war.events = []
        GAME.play(war, [closing])
        orders = [event_of(m) for m in moves if isinstance(m, Order) and m.phase == phase]
        if war.result and not war.result.winners:
            events.append(Event("nobody-wins"))
        post = [
            Section(self._say("title", phase=phase)),
            Section(self._say("orders"), [*map(say, orders or [Event("no-orders")])]),
            Section(self._say("events"), [*map(say, events or [Event("no-events")])]),
        ]
        if war.result is None or war.result.winners:
            post += [*self._standings(war), self._proof(closing)]
        if war.result is None:
            post += [*self._hashes_ahead(war), Section(self._say("next", phase=war.phase))]
            post.append(self._form(war.phase))
        return post

    def _form(self, phase: Phase) -> Section:
        return Section(self._say("form"), self._say(f"form-{phase}").split("|"))

    def _standings(self, war: War) -> Iterator[Section]:
        yield Section(self._say("standings"))
        for side in sorted(war.sides, key=lambda side: -war.score[side]):
            kind = "side-left" if side in war.withdrawn else "side"
            regions = [self._region(war, region) for region in war.regions_of[side]]
            yield Section(self._say(kind, side=side, score=war.score[side]), regions)

    def _region(self, war: War, region: str) -> str:
        kind = "region-captured" if region in war.captor else "region"
        holding = war.holdings[region]
        return self._say(kind, region=region, holding=holding, captor=war.holder(region))

    def _proof(self, closing: Resolve) -> Section:
        if not closing.seed:
            return Section(self._say("proof"), [self._say("no-seed")])
        published = self._hashes.get(closing.phase)
        binding = self._say("seed-hash", hash=published) if published else self._say("no-hash")
        seed = self._say("seed", seed=closing.seed)
        return Section(self._say("proof"), [seed, binding, self._say("formula")])

    def _hashes_ahead(self, war: War) -> Iterator[Section]:
        if phases := [phase for phase in war.phases_left if phase in self._hashes]:
            lines = [self._say("hash", phase=phase, hash=self._hashes[phase]) for phase in phases]
            yield Section(self._say("hashes"), lines)

    def _say(self, kind: str, **facts: Any) -> str:
        return self._language.say(Event(kind, **facts))
