"""The words of a forum report, in English and in Russian."""

from referee.three_phase_war.language import ENGLISH, Language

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
