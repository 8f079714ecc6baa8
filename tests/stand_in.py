"""The page that runs stand_ins.js."""

from pathlib import Path

from engines import Page
from sealed_site import BUILT, built, close_window
from static_site import FileServer

SCRIPT = Path(__file__).with_name("stand_ins.js").read_text("utf-8")
LOAD = """
const [folder, script] = arguments;
window.siteFolder = folder;
const url = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
return import(url).then((module) => void (window.standIn = module));
"""


class StandIn(Page):
    def __init__(self, driver):
        self.files = FileServer(BUILT)
        super().__init__(driver, f"{self.files.url}licences.txt", 400, 400)
        self.driver.execute_script(LOAD, f"{self.files.url}{built()['version']}/", SCRIPT)

    def do(self, function, *given):
        return self.driver.execute_script(f"return standIn.{function}(...arguments)", *given)

    def read(self, name):
        return self.driver.execute_script(f"return standIn.{name}")

    def hears(self, **wanted):
        def found():
            return next((one for one in self.read("heard") if wanted.items() <= one.items()), None)

        return self.wait(found, wanted)

    def request(self, address, method="GET", body="", cookie="", **more):
        call = f"call {len(self.read('heard'))}"
        request = {"method": method, "address": address, "body": body, "cookie": cookie, **more}
        self.do("send", {"id": call, "kind": "request", "type": "", **request})
        return self.hears(id=call)

    def is_cut_off(self):
        self.wait(lambda: self.read("guest.closed"), "its line closed")

    def everything(self):
        return str(self.read("heard"))[-2000:]

    def close(self):
        close_window(self)
        self.files.stop()
