"""An exam's pages as Chromium prints them."""

import pytest

from adjoin.classroom.exams.exam import make_exam
from adjoin.classroom.exams.files import save_exam
from adjoin.course.courses import DEFAULT_COURSE

pytestmark = pytest.mark.slow

# In CSS pixels, inside the margins: the width of A4 and the height of Letter.
WIDTH, HEIGHT = 680, 942

PICTURES = """images => images.map(image => {
    const canvas = new OffscreenCanvas(image.naturalWidth, image.naturalHeight);
    const context = canvas.getContext("2d");
    context.fillStyle = "white";
    context.fillRect(0, 0, canvas.width, canvas.height);
    context.drawImage(image, 0, 0);
    const {data} = context.getImageData(0, 0, canvas.width, canvas.height);
    let [colour, ink] = [0, 0];
    for (let at = 0; at < data.length; at += 4) {
        colour = Math.max(colour, Math.abs(data[at] - data[at + 2]));
        ink += 1 - data[at] / 255;
    }
    return [colour, 4 * ink / data.length];
})"""


def test_every_question_fits_on_a_page_in_grey_with_little_ink(browser, tmp_path):
    exam = make_exam(DEFAULT_COURSE, [], 2, "a")
    save_exam(exam, tmp_path)
    page = browser.new_page(viewport={"width": WIDTH, "height": HEIGHT}, color_scheme="dark")
    page.emulate_media(media="print")
    page.goto((tmp_path / "all_papers.html").as_uri())
    heights = page.locator("section").evaluate_all("all => all.map(each => each.offsetHeight)")
    assert len(heights) == 2 * len(exam.categories) and max(heights) < HEIGHT
    assert page.evaluate("document.documentElement.scrollWidth") <= WIDTH
    colours, inks = zip(*page.locator("img").evaluate_all(PICTURES), strict=True)
    assert max(colours) <= 2 and 0 < min(inks) <= max(inks) < 0.4
    page.close()
