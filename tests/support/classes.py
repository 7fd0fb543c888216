"""A small class, as learning platforms hand it over."""

import io
import zipfile

from benchmarks.students import disguised
from tests.support.commands import ROOT, bot_source

CANVAS_ROSTER = """Student,ID,SIS User ID,SIS Login ID,Section,Lab 1 (77)
    Points Possible,,,,,10.00
"Één, Student",501,0012,one@uni.test,AI,
"Två, Student",502,0345,two@uni.test,AI,
"Three, Student",503,0678,three@uni.test,AI,
"Four, Student",504,0901,four@uni.test,AI,
"Five, Student",505,0902,five@uni.test,AI,
"Student, Test",599,,9f2c,AI,
"""
STARTER = (ROOT / "bots/kits/python/bot.py").read_text()
COPY_OF_COUNTER = disguised((ROOT / "bots/counter/bot.py").read_text())


def zipped(files):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


def canvas_handins():
    """A fair bot, a copy, one that loses, one that cannot start, none, and a stranger's."""
    with_helper = {"work/mine.py": f"import helper\n{STARTER}", "work/helper.py": ""}
    return zipped(
        {
            "eenstudent_501_9001_work-2.zip": zipped(with_helper),
            "eenstudent_501_9002_report.pdf": "%PDF",
            "tvastudent_LATE_502_9003_bot-1.py": COPY_OF_COUNTER,
            "threestudent_503_9004_bot.py": bot_source("return turn.legal[-1]"),
            "fourstudent_504_9005_bot.py": STARTER.replace("serve(Starter)", "pass"),
            "unknownstudent_777_9006_bot.py": STARTER,
        }
    )
