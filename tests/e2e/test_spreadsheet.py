"""The worklist, as LibreOffice opens it."""

import json
import shutil
import subprocess
from xml.etree import ElementTree

import pytest
from harness import run, work

TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
def test_every_title_arrives_as_text_in_its_own_cell(tmp_path):
    formulas = ["=1+1", "+1+1", "-1+1", "@SUM(1;1)"]
    texts = ['Moss, "fen"; =1+1', "Über 苔 😀", '",=1+1,"']
    works = [work(title=[title], page="45-41") for title in formulas + texts]
    (tmp_path / "a.json").write_text(json.dumps(works))
    run("--select", "pages", "--format", "csv", "--output", "list.csv", "a.json", cwd=tmp_path)
    with open(tmp_path / "list.csv", "a", encoding="utf-8") as file:
        file.write('a,1,a,"=2+2"\r\n')  # shows that this import does take formulas
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    # Only LibreOffice's dialog heeds the byte order mark. 76 is UTF-8.
    importing = "--infilter=Text - txt - csv (StarCalc):44/59,34,76"
    command = ["soffice", profile, "--headless", importing, "--convert-to", "fods", "list.csv"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True, timeout=300)

    sheet = ElementTree.parse(tmp_path / "list.fods")
    rows = [row.findall(f"{TABLE}table-cell") for row in sheet.iter(f"{TABLE}table-row")]
    shown = [["".join(cell.itertext()).strip() for cell in row] for row in rows]
    assert shown[0][:4] == ["path", "line", "record", "title"]
    assert [row[3] for row in shown[1:-1]] == ["'" + text for text in formulas] + texts
    cells = [cell.get(f"{TABLE}formula") for row in rows for cell in row]
    assert [formula for formula in cells if formula] == ["of:=2+2"]
