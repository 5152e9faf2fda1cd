import pytest

IS_RED = """stress => {
  const colour = getComputedStyle(stress).color;
  stress.style.color = "var(--bad)";
  return getComputedStyle(stress).color === colour;
}"""


@pytest.mark.parametrize(
    ("address", "wrong"),
    [("pieces?step=2", False), ("trace?step=2", False), ("practice?guess=0,0,3", True)],
)
def test_stressed_words_are_red_only_where_something_is_wrong(arrive, address, wrong):
    assert arrive(address).page.eval_on_selector("#story em", IS_RED) == wrong
