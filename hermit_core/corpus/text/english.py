"""What English needs beyond the libraries.

simplemma gives a form one lemma only (*lives* is not *live*'s, nor *meeting* *meet*'s) and lacks some strong verbs.
The stop list of stopwordsiso holds words that tell senses apart, such as *computer*, *interest* and *fire*.
"""

_IRREGULAR = """
arise arose arisen, awake awoke awoken, bad worse worst, be am is are was were been being, bear bore borne born,
beat beaten, become became, begin began begun, bend bent, bid bade bidden, bind bound, bite bit bitten, bleed bled,
blow blew blown, break broke broken, breed bred, bring brought, build built, burn burnt, buy bought, catch caught,
choose chose chosen, cling clung, come came, creep crept, deal dealt, dig dug, dive dove, do did done does doing,
draw drew drawn, dream dreamt, drink drank drunk, drive drove driven, eat ate eaten, fall fell fallen, feed fed,
feel felt, fight fought, find found, flee fled, fling flung, fly flew flown, forbid forbade forbidden,
forget forgot forgotten, forgive forgave forgiven, freeze froze frozen, get got gotten, give gave given,
go went gone goes, good better best, grind ground, grow grew grown, hang hung, have has had, hear heard,
hide hid hidden, hold held, keep kept, kneel knelt, know knew known, lay laid, lead led, leaf leaves, lean leant,
leap leapt, learn learnt, leave left, lend lent, lie lay lain lying, life lives, light lit, lose lost, make made,
mean meant, meet met, pay paid, ride rode ridden, ring rang rung, rise rose risen, run ran, say said, see saw seen,
seek sought, sell sold, send sent, shake shook shaken, shine shone, shoot shot, show shown, shrink shrank shrunk,
sing sang sung, sink sank sunk, sit sat, sleep slept, slide slid, smell smelt, speak spoke spoken, speed sped,
spell spelt, spend spent, spill spilt, spin spun, spit spat, spring sprang sprung, stand stood, steal stole stolen,
stick stuck, sting stung, strike struck stricken, string strung, strive strove striven, swear swore sworn,
sweep swept, swell swollen, swim swam swum, swing swung, take took taken, teach taught, tear tore torn, tell told,
think thought, throw threw thrown, tread trod trodden, wake woke woken, wear wore worn, weave wove woven, weep wept,
win won, wind wound, withdraw withdrew withdrawn, wring wrung, write wrote written
"""
IRREGULAR_FORMS = {lemma: forms for lemma, *forms in map(str.split, _IRREGULAR.split(","))}

_FUNCTION_WORDS = """
a about above across after again against all almost along already also although always am among an and another any
anyone anything are aren around as at be because been before behind being below beside between beyond both but by can
cannot could couldn d did didn do does doesn doing don done down during each either else enough even ever every
everyone everything few for from had hadn has hasn have haven having he her here hers herself him himself his how
however i if in inside into is isn it its itself just least less ll m many may me might more most much must my myself
n near neither never no nobody none nor not nothing now of off often oh on once one only onto or other others our ours
ourselves out over own per perhaps quite rather re s same shall she should shouldn since so some someone something
still such t than that the their theirs them themselves then there therefore these they this those though through thus
to too toward towards uh um under unless until up upon us ve very was wasn we were weren what whatever when where
whether which while who whom whose why will with within without would wouldn yeah yes yet you your yours yourself
"""
FUNCTION_WORDS = frozenset(_FUNCTION_WORDS.split())


def regular_forms(lemma: str) -> list[str]:
    """Every way in which the regular endings could be spelt on this word. The stemmer tells which are right."""
    stems = (lemma, lemma[:-1], lemma + lemma[-1]) if lemma[-1] == "e" else (lemma, lemma + lemma[-1])
    forms = [lemma + "s", lemma + "es", *(stem + ending for stem in stems for ending in ("ed", "ing"))]
    return [*forms, lemma[:-1] + "ies", lemma[:-1] + "ied"] if lemma[-1] == "y" else forms
