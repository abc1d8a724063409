"""The words of an order, in English and Russian. Any other word makes a sentence no order."""

import re
from collections.abc import Iterator, Mapping, Sequence
from difflib import get_close_matches
from functools import cache
from typing import NamedTuple
from unicodedata import normalize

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
    "offen/ce,se,sive завоев/ать,ываю наступ/ление,аю,аем,ает,ают",
    "unit1 squadrons": "squadron plane эскадриль/я,ю,ей авиаэскадриль/я,ю,ей самолёт/,ом",
    "unit squadrons": "squadrons planes aircraft jets fighters эскадрил/ьи,ий,ьями авиаци/я,ю,ей "
    "авиаэскадрил/ьи,ий,ьями самолёт/а,ы,ов,ами истребител/и,ей,ями",
    "unit1 missiles": "missile warhead icbm rocket ракет/а,у,ой боеголовк/а,у,ой",
    "unit missiles": "missiles warheads icbms nukes rockets ракет/,ы,ами боеголов/ки,ок,ками мбр",
    "unit1 armies": "army арми/я,ю,ей",
    "unit armies": "armies troops арми/и,й,ями войск/а,ами",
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
    "against": "against против",
    "all": "all все всеми",
    "comma": ", + & and then plus и а затем",
    "colon": ":",
    "stop": ". ; !",
    "question": "?",
    "also": "also additionally too ещё также дополнительно",
    "fix": "correction edit upd update actually instead fix change/,d исправлени/е,я исправляю "
    "поправка поправляю правка меняю передумал/,а",
    "regret": "sorry oops whoops ой упс извините простите",
    "swap": "вместо",
    "cancel": "cancel/,led withdraw retract ignore disregard отмен/а,яю,ить отбой игнорируйте "
    "отзываю",
    "resign": "сдаюсь",
    "leave": "resign/,s",
    "pass": "pass/,es пас пасую",
    "if": "if unless kidding joke joking если шутка шучу",
    "hedge": "example maybe perhaps should might suggest/,ion draft later said told например "
    "пример может возможно предлагаю советую черновик потом сказал/,а",
    # It stands for a number or a place, and does not say which.
    "vague": "rest remaining remainder same ditto everywhere everything each twice дома "
    "остальн/ое,ые,ыми остаток оставш/иеся,ееся,аяся,имися аналогично везде кажд/ый,ом,ую,ому "
    "дважды",
    "you": "you ты вы",
    "not": "not never no cannot не ни нет никогда",
    "quote": '" « » “ ” „',
    "filler orders": "order/,s приказ/,ы",
    "filler": "i we my our me the a an in at on over of with for by it its ll will m am is "
    "are here s x х × go/,es send/,s,ing target/,s,ing aim/,ed,ing region/,s system/,s "
    "military air airspace nuclear post phase turn ok okay hi hello please thanks "
    "ps p я мы мо/й,и,я,ю,ей сво/й,и,ю,его,ём по над за для цель целью шт "
    "регион/,а,е,у,ом систем/а,ы,у,,ам ракетн/ая,ые,ых,ую,ым военн/ая,ые,ых,ую,ым "
    "ядерн/ый,ая,ые,ых,ую фаз/а,у,ы ход наношу нанести отправляю "
    "отправить ид/ёт,ут лет/ит,ят воздушное пространство привет спасибо пожалуйста итак "
    "буду вот к предыдущему посту this these now earlier previous "
    "cheers regards economy budget plan summary план бюджет",
}
_PHRASES = {
    "reset anew": "(?:new|final|revised|updated) orders|новые приказы",
    "reset": r"(?:cancel|ignore|disregard) (?:all |my )+"
    r"(?:previous |earlier )?orders|cancel (?:all|everything)(?=\s*(?:[.,:;!]|$))"
    r"|отмен\w+ (?:вс[её]|всех)(?: \w+)? приказ\w*|отмен\w+ вс[её](?=\s*(?:[.,:;!]|$))",
    "cancel perhaps": "never ?mind|forget (?:that|it)|take (?:that|it) back|call(?:ing)? off"
    r"|wait,? no|no,? wait|^or not|хотя нет|беру (?:\w+ ){0,2}(?:назад|обратно)",
    "resign": "(?:i|we) resign",
    "leave": r"(?:i|we) (?:surrender|quit|concede|forfeit|give up)|i(?:['’]| a)?m out(?! of)"
    "|выхожу из игры|капитулирую",
    "if only": "only if|только если|^unless",
    "vague": r"(?:stays?|at) home|^[xх] ?\d$|^\d(?:/\d){2}$|(?:столько|то|так) же",
    "not": r"\w+n['’]t",
    "phase pre-nuclear": r"pre[- ]?nuclear|доядерн\w+",
    "phase post-nuclear": r"post[- ]?nuclear|пост-?ядерн\w+",
    "phase nuclear": r"nuclear(?= phase| turn|:|$)|ядерн\w+(?= фаз|:|$)",
    # In "2 - patrol Coast" it may count the squadrons, or the lines.
    "numbered": r"^[2-9](?=\s*[-–—:]\s)|(?<!\()[2-9](?=\) *\w)",
    "swap": "instead of|rather than",
    "fix": "scratch that|change of plans?|changed my mind|i meant?|on second thoughts?"
    r"|(?:не|not) \d,? (?:а|but)(?= \d)|make (?:that|it)(?= \d)",
    "pass nuclear": "no launch(?:es)?|launch nothing|hold(?:ing)? (?:my )?fire|не стреляю"
    "|ничего не запускаю",
    "pass": "no orders|do nothing|skip me|пропускаю|без приказов|приказов нет|ничего не делаю",
    "filler": r"(?:hi|hello|good luck)(?: all| everyone)?|всем (?:привет|удачи)"
    r"|\d+ ?(?:million|млн|миллион\w*)|air force|missile(?= silo)|(?<=abm )batter(?:y|ies)"
    r"|(?:first|second|third|\d(?:st|nd|rd)|перв\w+|втор\w+|трет\w+|\d-?а?я)"
    r"(?= (?:squadron|army|missile|эскадрилья|армия|ракета)\b)"
    r"|(?<=squadron[ -])\d|(?<=эскадрилья[ -])\d|(?<=army[ -])\d|(?<=армия[ -])\d"
    r"|(?<=missile )\d(?=:)|\d(?= (?:эскадрилья|армия|ракета)\b)",
}


class Token(NamedTuple):
    """A word or a phrase as it was typed, with its part in an order."""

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


_TOKENS = dict(_table())
_PHRASE = re.compile("(?i)" + "|".join(rf"\b({words})\b" for words in _PHRASES.values()))
_FACILITY = "(?:abm|silos|bases|про|шахты|базы)"
_DOTS = r"(?:…|\.{3}|_+)"
# A facility that was left blank in the form, the dots of any other blank, and a line's number.
_IDLE = re.compile(
    rf"(?i)(?<=[:,]) (?:{_DOTS} {_FACILITY}\b|{_FACILITY} {_DOTS})|^[#№] ?\d+|[#№] ?|!+(?=\?)"
    rf"|(?<= ){_DOTS}(?=[ ,:]|$)"
)
_PAUSE = re.compile(r"…|\.{2,}")
_QUOTED_NAME = re.compile('["«“„]([^"«»“”„]+)["»”“]')
_VERBS = {word: token for word, token in _TOKENS.items() if token.kind == "verb"}


# A sign is a word too, unless it can hardly change what a sentence means.
_WORD = re.compile(r"\d+[.,]\d+(?![^\W_])|[^\W_]+|->|=>|[^\w\s'’()/*=•·–—-]|(?<=\S)-+(?=\W?$)")
_POSSESSIVE = re.compile(r"(?i)['’]s\b")
# Folded, and so with "и" for "й".
_ENDING = "(?:[аеиоуыьюя]|[аеиоуыя][еимх]|[ое]в|[ое]го|[ое]му|[аиыя]ми|[аяь]я|[еоуьюи]ю|ь[еи])"
_OWN_ENDING = re.compile("(?<=..)(?:[ыо]и|(?<=[кгхнжшчщ])ии|ая|яя|[оеы]е|[аеиоуыьюя])$")
_FLEETING_VOWEL = re.compile("(?<=.)[ео](?=[клнцтв]$)")


def words_of(text: str) -> list[str]:
    """Words, and the marks that part them."""
    return _WORD.findall(_POSSESSIVE.sub("", normalize("NFKC", text)))


def _forms(word: str) -> str:
    if not re.search("[а-я]$", word):
        return re.escape(word)
    stem = _OWN_ENDING.sub("", word)
    stems = (stem, word[:-1] if stem != word else _FLEETING_VOWEL.sub("ь?", stem))
    return f"(?:{'|'.join(stems)}){_ENDING}?"


class NameFinder:
    """A matcher of a game's names among words, in any Russian case."""

    def __init__(self, meanings: Mapping[str, str]) -> None:
        """`meanings` gives the name for which each spelling stands."""
        self._spellings = []
        for spelling, name in meanings.items():
            parts = [fold(word) for word in words_of(spelling) if fold(word)]
            inflected = re.compile(" ".join(map(_forms, parts)))
            self._spellings.append((spelling, "".join(parts), inflected, name))
        self._initials = {bare[:1] for _, bare, _, _ in self._spellings}
        self._longest = max(len(words_of(spelling)) for spelling in meanings) + 1

    def at(self, words: Sequence[str], start: int) -> tuple[int, list[str]]:
        """Where the longest name from `start` ends, and all that it may be. Exact ones win."""
        if fold("".join(words[start : start + 1]))[:1] not in self._initials:
            return start, []
        for end in range(min(len(words), start + self._longest), start, -1):
            parts = [fold(word) for word in words[start:end]]
            if not (parts[0] and parts[-1]):
                continue
            joined, spaced = "".join(parts), " ".join(filter(None, parts))
            # A region "A" is not the article.
            exact = [
                name
                for spelling, bare, _, name in self._spellings
                if bare == joined and (len(bare) > 1 or words[start] in spelling)
            ]
            near = [
                name
                for _, bare, forms, name in self._spellings
                if len(bare) > 2 and forms.fullmatch(spaced)
            ]
            if exact or near:
                return end, list(dict.fromkeys(exact or near))
        return start, []


class Lexicon:
    """The words of one war: those of any order, and its own names."""

    def __init__(self, regions: list[str], players: Mapping[str, str]) -> None:
        """`players` gives the side for which each name or handle stands."""
        self.players = NameFinder(players)
        self._regions = {fold(region): region for region in regions}
        self._finders = {"region": NameFinder({it: it for it in regions}), "side": self.players}
        # Every line is looked at several times, and most words come again.
        self.tokens, self._word = cache(self._tokens), cache(self._token_of)

    def _tokens(self, text: str) -> Sequence[Token]:
        text = _QUOTED_NAME.sub(self._unquoted, _PAUSE.sub(",", _IDLE.sub("", text)))
        tokens, at = [], 0
        for phrase in _PHRASE.finditer(text):
            kind, _, meaning = list(_PHRASES)[(phrase.lastindex or 0) - 1].partition(" ")
            tokens += [*self._words(text[at : phrase.start()]), Token(kind, meaning, phrase[0])]
            at = phrase.end()
        return tokens + self._words(text[at:])

    def _unquoted(self, quoted: re.Match[str]) -> str:
        return quoted[1] if self.kinds(quoted[1]) in ({"region"}, {"side"}) else quoted[0]

    def _words(self, text: str) -> list[Token]:
        words = words_of(text)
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

    def kinds(self, text: str) -> set[str]:
        return {token.kind for token in self.tokens(text)}

    def _token_of(self, typed: str) -> Token:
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
