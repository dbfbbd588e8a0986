"""The JSON Schema accepts every scene in the repository and in its docs, and refuses wrong ones."""

import json
import re
import unittest
from pathlib import Path

from jsonschema import Draft202012Validator  # type: ignore

ROOT = Path(__file__).resolve().parents[2]
SCHEMA = json.loads((ROOT / "docs/scene.schema.json").read_text(encoding="utf-8"))


class SchemaTest(unittest.TestCase):
    def check(self, scenes: dict[str, str]) -> None:
        self.assertTrue(scenes)
        for place, text in scenes.items():
            with self.subTest(place):
                Draft202012Validator(SCHEMA).validate(json.loads(text))

    def test_schema_is_valid(self) -> None:
        Draft202012Validator.check_schema(SCHEMA)

    def test_scene_files_pass(self) -> None:
        paths = [*ROOT.glob("scenes/**/*.json"), *ROOT.glob("tests/import/samples/*.json")]
        self.check({str(path): path.read_text(encoding="utf-8") for path in paths})

    def test_examples_pass(self) -> None:
        self.check(
            {
                f"{page}, example {number + 1}": block
                for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]
                for number, block in enumerate(re.findall(r"```json\n(.*?)```", page.read_text(encoding="utf-8"), re.S))
                if '"objects"' in block
            }
        )

    def test_wrong_scenes_fail(self) -> None:
        wrong: list[dict[str, object]] = [
            {"version": 2},
            {"camera": []},
            {"cameras": [{"eye": [0, 0, 1]}]},
            {"objects": [{"type": "sphere", "radius": 0}]},
            {"objects": [{"type": "sphere", "size": 1}]},
            {"materials": {"a": {"ior": "jelly"}}},
            {"materials": {"a": {"textures": {"alpha": {}}}}},
            {"environment": {"type": "none", "strength": 1}},
            {"render": {"spp": 1.5}},
        ]
        for members in wrong:
            with self.subTest(members):
                self.assertFalse(Draft202012Validator(SCHEMA).is_valid({"version": 1, **members}))


if __name__ == "__main__":
    unittest.main()
