"""The files of the folder: renaming, replacing and removing them, and the bin."""

import os
from pathlib import Path, PurePosixPath

from starlette.responses import Response

from brink.services.league.history import History
from brink.services.league.organiser import FILE_NAME
from brink.web.app.context import RequestContext, get, post
from brink.web.app.folder import Folder, Upload, plain_stem, require_a_record, uploads
from brink.web.app.games.league import Page, Screen, changing, go_back, organiser_file
from brink.web.app.games.listing import Listing
from brink.web.app.home import under_way
from referee.errors import Unreadable
from referee.reading.files import is_litter
from referee.reading.spelling import quoted

_MOST_GAMES_SHOWN = 10


def files(context: RequestContext) -> Response:
    folder, words = context.folder, context.text("q").casefold().split()
    names = [folder.name(path) for path in folder.newest_first() if not path.is_symlink()]
    found = [name for name in names if all(word in name.casefold() for word in words)]
    binned = History(folder.root).in_the_bin()
    page = Page.of(context, sorted(found, key=str.casefold))
    return Screen(context).show("files.html", page=page, found=len(found), binned=binned)


def file(context: RequestContext) -> Response:
    screen, path = Screen(context), _named(context)
    games = [
        game
        for game in (screen.contents.league.games if screen.contents else ())
        if any(Path(record.file).is_relative_to(path) for record in game.records)
    ]
    return screen.show(
        "file.html",
        name=context.folder.name(path),
        stem=Upload.stem_and_ending(path.name)[0],
        is_organisers=path == context.folder.root / FILE_NAME,
        is_decided=any(game.entry for game in games),
        listings=[Listing(context.folder, game) for game in games[:_MOST_GAMES_SHOWN]],
        number=len(games),
    )


def rename(context: RequestContext) -> Response:
    """It keeps its ending and its place, and the decisions on it follow it."""
    folder, typed = context.folder, context.text("stem").strip()
    if not typed:
        raise Unreadable("type the new name")
    with changing(folder) as draft:
        draft.require_sound()
        old, data = folder.name(path := _named(context)), path.read_bytes()
        _require_not_in_play(folder, path)
        ending = Upload.stem_and_ending(path.name)[1]
        new = str(PurePosixPath(old).with_name(plain_stem(typed.removesuffix(ending)) + ending))
        if FILE_NAME in (old, new):
            raise Unreadable("the organiser's file is found by its name")
        if is_litter(new) and not is_litter(old):
            raise Unreadable(f"a file named {quoted(new)} would not be read as games")
        if os.path.lexists(folder.path(new)):
            raise Unreadable(f"there is a file {quoted(new)} already")
        draft.file.follow_renaming(old, new)
        change = draft.save(f"{old} is now {new}.", {old: (data, None), new: (None, data)})
        return go_back(context, done=change.number)


def replace(context: RequestContext) -> Response:
    """What was decided about the old records would be wrong for the new ones, so it goes too."""
    folder = context.folder
    if len(received := uploads(context.form)) != 1:
        raise Unreadable("choose the file to put in its place")
    [(called, upload)] = received
    with changing(folder) as draft:
        name, old = folder.name(path := _named(context)), path.read_bytes()
        if upload.data == old:
            raise Unreadable(f"{called} is the same as the file that is there")
        said = f"{name} is replaced, and the old one is in the bin."
        if name == FILE_NAME:
            draft.tried(organiser_file(path, upload.data))
        else:
            draft.require_sound()
            _require_not_in_play(folder, path)
            in_its_place = Upload(*Upload.stem_and_ending(name), upload.data)
            if not in_its_place.is_companion:
                require_a_record(folder, in_its_place, called)
            for entry in (entries := draft.file.entries_on(name)):
                entry.remove()
            said += " Your word on it is taken back." * bool(entries)
        return go_back(context, done=draft.save(said, {name: (old, upload.data)}, name).number)


def remove(context: RequestContext) -> Response:
    with changing(context.folder) as draft:
        name = context.folder.name(path := _named(context))
        change = draft.save(f"{name} is in the bin.", {name: (path.read_bytes(), None)}, name)
        return go_back(context, done=change.number)


def put_back(context: RequestContext) -> Response:
    with changing(context.folder):
        change = History(context.folder.root).put_back(context.number("change") or 0)
        return go_back(context, done=change.number)


def _named(context: RequestContext) -> Path:
    """Only a plain file that the folder lists: nothing hidden, and no link."""
    path: Path = context.folder.path(name := context.text("name"))
    if not context.folder.entries().get(str(path)) or path.is_symlink():
        raise Unreadable(f"there is no plain file {quoted(name)} in the folder of games")
    return path


def _require_not_in_play(folder: Folder, path: Path) -> None:
    if (game := under_way(folder, path)) and game.is_hosted:
        raise Unreadable("this game is being played, and its players' links lead to this file")


ROUTES = (
    get("/games/files", files),
    get("/games/file", file),
    post("/games/file/rename", rename),
    post("/games/file/replace", replace),
    post("/games/file/remove", remove),
    post("/games/file/put-back", put_back),
)
