"""The few general ways in which reporters show what they know, whatever the error.

Each pattern is sought in one lower-case sentence. A phrase belongs here only if many real reports use it.
"""

import re


def _any(*patterns: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w)(?:{'|'.join(patterns)})(?!\w)")


_WE = r"(?:i|we)(?:'ve|'m|'re| have| had| am| are| do| did)?(?: (?:also|already|even|then|now|just|well|\w+ly))*"
_DONE = (
    r"(?:set|added|tried|tested|enabled|ran|run|exported|configured|put|passed|used|applied|granted|assigned"
    r"|switched|changed|raised|increased|registered|imported|declared|specified|verified|confirmed|checked)"
)
_FIXED = r"(?:fixed|solved|resolved|sorted)"

# Words that make a statement a doubt, a wish or its opposite.
NEGATED = _any(r"not|\w+n't|cannot|never|no|nothing|none|neither|nor")
HEDGED = _any(
    r"if|whether|unless|until|maybe|perhaps|probably|possibly|likely|apparently|seem\w*|might|may|could|should|would"
    r"|think|thought|guess\w*|suspect\w*|assum\w+|believe|hop\w+|wonder\w*|suppos\w+|suggest\w*|say|says|said|told"
)

# What the reporter did with a remedy.
APPLIED = _any(
    rf"{_WE} (?:{_DONE}|(?:have|use|pass)(?! to))|^{_DONE}",
    rf"(?:is|are|was|were|been)(?: \w+ly)? (?:{_DONE}|there|present)",
    r"already(?! (?:exist|being|scheduled))|despite|although|even (?:with|after|though|when|if)",
)
NOT_APPLIED = _any(
    rf"(?:\w+n't|not|never|without|nor|forgot to)(?: (?:yet|even|ever|\w+ly|been|to|be))* "
    rf"(?:{_DONE}|have|use|using|setting|try|add|enable|heard|sure|there|present|know|find|see|want)",
    r"(?:have|has|is|are|with) no(?! (?:effect|luck))|commented (?:it )?out|unset|no idea|whether|wonder\w*|suggest\w*",
    r"(?:do|should|must|can|could|would) (?:i|we)|i (?:should|could|might|need to|have to)"
    r"|(?:how|where) (?:to|do)|what (?:is|does)|is (?:there|it)|(?:told|tells) (?:me|us)",
)
IN_VAIN = _any(
    r"no (?:effect|difference|change|luck|avail)|\w*(?:not|n't) (?:help|change anything)|(?:changes|does|did) nothing",
    r"(?:same|identical) (?:error|result|outcome|failure|message|response|thing|problem|issue|\d{3})|ignored",
    r"still (?:fail\w*|get\w*|errors?|happens|there|the same|an? \d{3}|\d{3})",
    r"nothing changed|fail\w+ (?:too|as well|the same)",
)

SOLVED = _any(
    rf"^\W*(?:(?:edit|update|ok(?:ay)?)\W+)?(?:{_FIXED}|never ?mind)(?=\W*$|[,:]| (?:it|this|by|with|on|now|myself)\b)",
    rf"{_FIXED} (?:it|that|this|the (?:error|problem|issue)|by)|{_WE} {_FIXED}(?= with|\W*$)",
    rf"(?:it|that|this|error|problem|issue)(?:'s| is| was| has been)(?: now| since| already)? {_FIXED}(?! in)",
    r"got (?:past|rid of|around)|figured (?:it|this|that) out|(?:error|problem) (?:went away|is gone)",
    r"(?:it|this|everything|all) (?:works|is (?:fine|well|working))(?: fine)? now|all is well",
    r"(?:i|we)(?:'ve| have) since \w+ed|used to (?:fail|get)",
)
# This shows knowledge, unless it is said of a stopgap.
FIXES = _any(
    r"(?:fixes|solves|resolves) (?:it|this|the (?:error|problem|issue))",
    r"(?:add|sett|putt|pass|chang)ing .{1,120} work(?:ed|s) for (?:me|us)",
    rf"to (?:solve|fix|resolve|(?:work|get) around) (?:it|this|that),? {_WE} (?!tried)(?:{_DONE}|had to)",
)
WORKAROUND = _any(r"work-?around(?: is|:)|as a work-?around")
STOPGAP = _any(
    r"(?:downgrad|pinn|revert|roll|re-?run|retry|restart|wait|remov|delet|destroy|comment|manual|temporar)\w*",
    r"again|back|second|twice|by hand|portal|console|target|for now|only|v?\d+\.\d+",
)
RELAPSE = _any(r"still|again|(?:came|comes|is) back|for (?:them|others)|temporarily")
OTHER_TROUBLE = _any(r"(?:an?|another|some|earlier|different) (?:\S+ ){0,2}(?:error|problem|issue)|at first")

KNOWS = _any(
    rf"(?<!as )(?<!what )(?<!all ){_WE} (?:know|understand|reali[sz]e|aware|get (?:that|why)|see why)"
)
CAUSE = _any(
    r"why|the cause|cause[ds]|reason|because|by design|expected|intended|deliberate|limitation"
    r"|work-?arounds?|the fix|how to fix|removed|renamed|archived|deprecated"
)
DOUBTS = _any(
    r"little|nothing|but (?:\w+ )?(?:not|\w+n't|do not|cannot) (?:why|what|how|understand|see|know|tell)"
)
EXPLAINS = _any(
    r"^(?:this|that|it|the (?:error|failure|problem|issue)) (?:is|happens|occurs|fails) (?:because|due to|caused by)",
    r"^the (?:(?:root )?cause|reason|fix|solution|work-?around)(?: here| for this)? (?:is|was)(?! not| un|n't)",
    r"(?:which|that|this|error) is (?:\w+ly )?(?:expected(?! to)|by design|intended|intentional)",
    r"^my (?:own )?(?:fault|mistake|bad)",
    r"makes (?:perfect |total )?sense,? (?:because|since|as|given)",
)
DIAGNOSIS_HEADING = _any(r"^\W*(?:diagnosis|root cause(?: analysis)?|(?:proposed|suggested) fix)\W*$")
OTHER_SUBJECT = _any(
    r"(?:the|my|our) (?:actual|real) (?:bug|problem|issue|question)(?: here)?(?: is|:)",
)

CHANGE = (
    r"(?:add|support|allow|accept|expose|offer|implement|consider|make|change|switch|replace|rename|remove|drop|move"
    r"|restore|revert|bring back|backport|relax|bump|update|upgrade|migrate|handle|retry|wait|detect|skip|default"
    r"|document|do the same)"
)
_PROJECT = r"(?:(?:the|this) (?:\S+ )?(?:provider|module|resource|example|check)|terraform|(?:azurerm|aws|google)_\w+)"
ASKS_FOR_CHANGE = _any(
    # Cloud errors say "please retry" too.
    rf"please (?!retry|wait|make sure|update|upgrade){CHANGE}|(?:could|can|would) you(?: please)? {CHANGE}",
    rf"(?:^|(?<=[,;:] )|(?<=so )|(?<=but ))(?:could|can) {_PROJECT}(?: \w+ly| please)? (?:{CHANGE}|be \w+ed)",
    r"any (?:chance of|plans (?:to|for))|(?:do you|does \w+ \w+) (?:intend|plan) to",
    r"(?:i|we) (?:propose|suggest)",
    r"(?:proposed|suggested|possible|the) (?:fix|solution) (?:is|seems to be|would be) to",
    rf"would be (?:nice|great|good) (?:if {_PROJECT}|to {CHANGE})",
    rf"(?:i|we)(?:'d| would) (?:like|love) (?:an? (?:option|flag|setting|input|argument|way)|{_PROJECT} to)",
    r"(?:(?:(?<!you )(?:happy|glad|willing) to|(?:i|we) can) (?:open|send|submit|raise)|you (?:accept|take|welcome))"
    r" a (?:pr|pull request|patch)",
)
ASKS_FOR_HELP = _any(
    r"clear(?:er)?|error message|warn\w*|validat\w+|hint|help\w*|explain|advice|guidance|know|understand"
    r"|some(?:one|body)|^if|if you|me|tell us|label"
)

# How a sentence ends just before it names something only to rule it out.
DENIES = _any(
    r"(?:no|(?<!can )(?<!could )(?<!will )(?<!should )(?<!would )not|(?:is|are|was|do|does|did)n't)"
    r"(?: (?:an?|the|any|use|using|running|doing))*(?: \w+ n?or)? [`\"']?$"
)

LONG_STANDING = _any(
    r"(?:for|over) (?:\w+ ){0,3}(?:weeks?|months?|years?|ages)|(?:weeks|months?|years?) (?:ago|old)"
    r"|(?:long|always) been",
    r"since (?:20\d\d|last (?:year|spring|summer|autumn|winter)|day one|january|february|march|april|may|june|july"
    r"|august|september|october|november|december)",
)
IN_SERVICE = _any(
    r"enabled|on|works?|worked|working|in (?:use|place|production)|active|exist\w*|healthy|registered|authenticating"
    r"|serv(?:ed|ing)|carr(?:ied|ying)|running|there|created|set up"
)

# How a sentence ends just before it quotes an error that is happening now, or that happened once.
COMPLAINS = _any(
    r"(?:(?:i|we|now|and|but)(?:'m|'re| am| are| keep| now| always| still| just)* (?:get|see|hit|receiv|fac|hav)"
    r"(?:e|t?ing)?|running into"
    r"|(?:it|this|apply|plan|init|validate|terraform|tofu|azure|pipeline|run)`? (?:\w+ )?"
    r"(?:gives|returns|throws|prints|shows)|says"
    r"|(?:(?<!used to )fail|fails|failing|stops|dies|ends|errors|results|stuck) (?:with|in|at|on)|error(?: is)?"
    r"|what does|why)(?: \w+){0,4}:? *$"
)
COMPLAINED = _any(
    r"(?:got|received|encountered|ran into|saw|hit|failed with|gave|threw|returned)(?: \w+){0,4}:? *$"
)
MOVED_ON = _any(r"now|since|first|initial\w*|earlier|yesterday|background|past|added|turned|fine|so")
FAILURE = _any(
    r"fail\w*|errors?|bug|cannot|\w+n't|unable|not|no|denied|refus\w+|reject\w*|invalid|forbidden|[45]\d\d|broken?"
    r"|breaks|stuck|crash\w*|problems?|issues?|trouble|help|missing|required|exists|unsupported|incompatible"
    r"|conflict\w*|time[sd]? ?out|hangs?|never|complain\w*|dies"
)
