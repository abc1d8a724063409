"""The words of an order, in English and Russian. Any other word makes a sentence no order."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from typing import NamedTuple

from brink.three_phase_war.thread.naming import NameFinder, words_of
from referee.reading.spelling import fold

_NUMBERS = (
    "zero none ноль",
    "one один одна одну одной одним",
    "two два две двумя обе",
    "three три тремя",
    "four четыре четырьмя",
    "five пять пятью",
    "six шесть шестью",
    "seven семь семью",
    "eight восемь восемью",
    "nine девять девятью",
)
# By kind and meaning. "/" parts a stem from its endings, and "1" marks a singular.
_WORDS = {
    "verb relocate": "mov/e,es,ing relocat/e,es,ing,ion,ions transfer/,s evacuate перемести/ть "
    "перемеща/ю,ем,ть перемещени/е,я пересел/ить,яю,яем,ение,ения перено/шу,сим,с перенести "
    "перев/ожу,ести эвакуир/ую,овать",
    "verb build": "build/,s,ing construct/,ion plac/e,es,ing buy постро/ить,ю,им,йка "
    "стро/ю,им,ить,ительство разме/стить,щаю,щаем,щение став/лю,им поставить возвожу покупаю",
    "verb patrol": "patrol/,s,ling патрул/ь,и,ировать,ирую,ируем,ирует,ируют,ирование",
    "verb bomb": "bomb/,s,ing,er,ers raid бомб/ить,лю,им,ит,ят,ёжка,ардировка,ардировку,ардировать",
    "verb launch": "launch/,es,ing fir/e,es,ing nuk/e,ing strik/e,es,ing удар/,а,ы,ов,ить,яю бью "
    "пуск/,а,и,аю запус/к,каю,каем,тить стреля/ю,ем",
    "verb defend": "defend/,s,ing defen/ce,se guard/,s protect/,s garrison защи/щать,щаю,щаем,"
    "щает,щают,та,ту,тить оборон/а,у,ять,яю,яем,яет,яют охран/ять,яю,яет,яют",
    "verb attack": "attack/,s,ing invad/e,es,ing capture conquer assault атак/а,у,овать,ую,уем,"
    "ует,уют напа/сть,даю,даем,дает,дают,дение захват/,ить,ываю,ывает,ывают,ывать "
    "завоев/ать,ываю наступ/ление,аю,аем,ает,ают",
    "unit1 squadrons": "squadron эскадриль/я,ю,ей авиаэскадриль/я,ю,ей",
    "unit squadrons": "squadrons эскадрил/ьи,ий,ьями авиаэскадрил/ьи,ий,ьями",
    "unit1 missiles": "missile warhead icbm rocket ракет/а,у,ой боеголовк/а,у,ой",
    "unit missiles": "missiles warheads icbms nukes rockets ракет/,ы,ами боеголов/ки,ок,ками мбр",
    "unit1 armies": "army арми/я,ю,ей",
    "unit armies": "armies арми/и,й,ями",
    "asset1 population": "agglomeration city агломераци/я,ю,ей город",
    "asset population": "population pop people agglomerations cities агломераци/и,й,ям "
    "населени/е,я,ю город/а,ов,ам",
    "asset1 abm": "abm",
    "asset abm": "abms про",
    "asset1 silos": "silo шахт/а,у,е",
    "asset silos": "silos шахт/,ы,ам",
    "asset1 bases": "base баз/а,у,е",
    "asset bases": "bases баз/,ы,ам",
    "asset facilities": "facilities facility infrastructure объект/ы,ам,ов постройк/и,ам "
    "инфраструктур/а,у,е",
    "from": "from из с со",
    "to": "to into -> => → в во на",
    "all": "all все всеми",
    "comma": ", + & and then plus и а затем",
    "colon": ":",
    "stop": ". ; !",
    "question": "?",
    "also": "also additionally too ещё также дополнительно",
    "fix": "correction edit upd update actually instead fix change/,d исправлени/е,я исправляю "
    "поправка поправляю правка меняю передумал/,а",
    "swap": "вместо",
    "cancel": "cancel/,led withdraw retract ignore disregard отмен/а,яю,ить отбой игнорируйте",
    "resign": "resign сдаюсь",
    "pass": "pass пас пасую",
    "if": "if unless kidding joke joking если шутка шучу",
    "you": "you ты вы",
    "filler": "i we my our me the a an in at on over of with against for by it its ll will m am is "
    "are here s x х × go/,es send/,s,ing order/,s target/,s,ing aim/,ed,ing region/,s system/,s "
    "military air airspace nuclear pre post phase turn ok okay hi hello please thanks sorry oops "
    "ps p я мы мо/й,и,я,ю,ей сво/й,и,ю,его,ём по над против за для приказ/,ы цель целью шт "
    "регион/,а,е,у,ом систем/а,ы,у,,ам ракетн/ая,ые,ых,ую,ым военн/ая,ые,ых,ую,ым "
    "ядерн/ый,ая,ые,ых,ую доядерн/ая,ую постядерн/ая,ую фаз/а,у,ы ход наношу нанести отправляю "
    "отправить ид/ёт,ут лет/ит,ят воздушное пространство авиация привет спасибо пожалуйста итак "
    "ой извините простите буду вот к предыдущему посту this these now earlier previous "
    "cheers regards economy budget plan summary план бюджет",
}
_PHRASES = {
    "reset": r"(?:new|final|revised|updated) orders|(?:cancel|ignore|disregard) (?:all |my )+"
    r"(?:previous |earlier )?orders|cancel (?:all|everything)(?=\s*(?:[.,:;!]|$))|новые приказы"
    r"|отмен\w+ (?:вс[её]|всех)(?: \w+)? приказ\w*|отмен\w+ вс[её](?=\s*(?:[.,:;!]|$))",
    "unpost": r"(?:cancel|ignore|disregard) (?:my |the )?(?:previous|last) (?:post|message)"
    r"|отмен\w+ (?:предыдущ|прошл)\w+ (?:пост|сообщени)\w*",
    "cancel": "never ?mind|forget (?:that|it)",
    # In "2 - patrol Coast" it may count the squadrons, or the lines.
    "numbered": r"^[2-9](?=\s*[-–—:]\s)|(?<!\()[2-9](?=\) *\w)",
    "swap": "instead of|rather than",
    "fix": "scratch that|change of plans?|changed my mind|i meant?",
    "pass": r"no (?:orders|launch(?:es)?)|(?:launch|do) nothing|hold(?:ing)? (?:my )?fire"
    r"|пропускаю|без приказов|приказов нет|не стреляю|ничего не (?:делаю|запускаю)",
    "filler": r"(?:hi|hello|good luck)(?: all| everyone)?|всем (?:привет|удачи)"
    r"|\d+ ?(?:million|млн|миллион\w*)|missile(?= silo)|(?<=abm )batter(?:y|ies)"
    r"|(?:first|second|third|\d(?:st|nd|rd)|перв\w+|втор\w+|трет\w+|\d-?а?я)"
    r"(?= (?:squadron|army|missile|эскадрилья|армия|ракета)\b)"
    r"|(?<=squadron[ -])\d|(?<=эскадрилья[ -])\d|(?<=army[ -])\d|(?<=армия[ -])\d"
    r"|(?<=missile )\d(?=:)|\d(?= (?:эскадрилья|армия|ракета)\b)",
}


class Token(NamedTuple):
    kind: str
    meaning: str
    typed: str
    is_singular: bool = False


def _table() -> Iterator[tuple[str, Token]]:
    numbers = {f"number {number}": words for number, words in enumerate(_NUMBERS)}
    for label, words in (_WORDS | numbers).items():
        kind, _, meaning = label.partition(" ")
        for word in words.split():
            stem, _, endings = word.partition("/")
            for form in (stem + ending for ending in endings.split(",")):
                yield fold(form) or form, Token(kind.rstrip("1"), meaning, form, kind.endswith("1"))
    # What a phrase is replaced by.
    yield from ((f"zz{kind}", Token(kind, "", "")) for kind in _PHRASES)


_TOKENS = dict(_table())
_PHRASE = re.compile("(?i)" + "|".join(rf"\b(?P<{k}>{words})\b" for k, words in _PHRASES.items()))
_VERBS = {word: token for word, token in _TOKENS.items() if token.kind == "verb"}


class Lexicon:
    def __init__(self, regions: list[str], players: NameFinder) -> None:
        self._regions = {fold(region): region for region in regions}
        self._finders = {"region": NameFinder({name: name for name in regions}), "side": players}

    def tokens(self, text: str) -> list[Token]:
        text = re.sub("[#№] ?", "", text)
        words = words_of(_PHRASE.sub(lambda found: f" zz{found.lastgroup} ", text))
        tokens, at = [], 0
        while at < len(words):
            found = ((kind, *finder.at(words, at)) for kind, finder in self._finders.items())
            kind, end, names = max(found, key=lambda each: each[1])
            typed = " ".join(words[at:end])
            # A keyword is not an inflected name.
            if names and (fold(typed) not in _TOKENS or fold(typed) == fold(names[0])):
                tokens.append(Token("ambiguous" if names[1:] else kind, names[0], typed))
                at = end
            else:
                tokens += map(self._word, re.findall(r"\d+(?:[.,]\d+)?|\D+", words[at]))
                at += 1
        return tokens

    def is_game_talk(self, text: str) -> bool:
        return any(token.kind != "unknown" for token in self.tokens(text))

    def _word(self, typed: str) -> Token:
        folded = fold(typed) or typed
        if typed.isdecimal() and len(typed) < 3:
            return Token("number", typed, typed)
        if folded in _TOKENS:
            return _TOKENS[folded]._replace(typed=typed)
        if near := get_close_matches(folded, self._regions, 1, 0.75):
            return Token("near-region", self._regions[near[0]], typed)
        if len(folded) > 3 and (near := get_close_matches(folded, _VERBS, 1, 0.75)):
            return Token("near-verb", _VERBS[near[0]].typed, typed)
        return Token("unknown", "", typed)
