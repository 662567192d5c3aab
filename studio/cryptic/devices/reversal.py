"""Letters read backwards. `kernels.chart` makes them."""

from studio.cryptic.device import Device

_UPWARDS = """up upward upwards upended upturned uprising rise rises rising risen rose raise raised raises raising lift
lifted lifts lifting climb climbs climbing ascend ascends ascending mount mounts mounted mounting elevated erected
hoisted north northwards northbound"""
_LEFTWARDS = "west westward westwards westbound leftwards"

DEVICES = (
    Device(
        "REVERSAL",
        "reversal",
        indicators="""back, backs, backed, backing, backward, backwards, return, returns, returned, returning,
        reverse, reversed, reversing, up, upset, over, about, around, round, turn, turns, turned, turning,
        turned up, turning up, rising, rises, raised, lifted, climbing, mounting, ascending, going up, coming up,
        brought up, set up, put up, sent up, taken up, going back, coming back, sent back, brought back, put back,
        retired, retiring, retreating, rejected, recalled, reflected, revolutionary, revolting, overturned,
        upside down, inverted, flipping, flipped, going west, westward, from the east, northwards, withdrawn,
        reviewed, in retrospect, on reflection, the wrong way, recurrent, retrograde, rolling, elevated, erected""",
        verify=lambda node: node.letters == node.children[0].letters[::-1],
        sentence="reverses {0}",
        unsuited={False: frozenset(_UPWARDS.split()), True: frozenset(_LEFTWARDS.split())},
    ),
)
