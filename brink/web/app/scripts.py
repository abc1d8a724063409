"""The browser's modules."""

from pathlib import Path

from starlette.responses import FileResponse, Response

from brink.web.app.visit import Visit, get

_MODULES = {path.name: path for path in Path(__file__).with_name("static").glob("*.js")}


def script(visit: Visit) -> Response:
    if path := _MODULES.get(visit.text("module")):
        return FileResponse(path, media_type="text/javascript")
    return visit.problem("there is no such script", 404)


ROUTES = (get("/static/{module}", script),)
