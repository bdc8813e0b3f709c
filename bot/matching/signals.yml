# What a `signal` condition can name: things about the reporter or the repository that many responses care about.
# SUBJECT stands for the pattern that a response gives, of which `subject` is an example.

# Where it was filed, and what failed

module-repository:
  means: The issue was filed on a repository that is neither a provider's nor Terraform's own.
  when:
    repository: '/'
    unless: {repository: '(?i)/(?:terraform-provider-.*|terraform|opentofu|aks|magic-modules)$'}

other-tool:
  means: The issue is about Pulumi, Crossplane or Packer, which share providers' code and errors.
  when:
    - repository: '(?i)^(?:pulumi[\w-]*|crossplane[\w-]*|upbound)/|/packer(?:-|$)'
    - text: '\b(?:pulumi (?:up|preview|destroy|refresh)|packer build)\b|pulumi:pulumi:Stack|\.(?:upbound|crossplane)\.io/v\d'
      unless: {config: {resource: '*'}}

raised-by-application:
  means: The error comes from an application or a provisioner's script, or nothing ties the issue to Terraform.
  when: {matcher: raised-by-application}

acceptance-test:
  means: The output is that of a provider's acceptance test.
  when: {text: '\bTestAcc[A-Z]|\bacctestRG|\btf-acc-test'}

state-backend-fails:
  means: The state backend fails, and not a provider.
  when:
    text: '(?i)Failed to get existing workspaces|(?:loading|locking|inspecting|(?:error|failed)\W+refreshing) states?\b|acquiring the state lock|configure the backend'

not-about-terraform:
  means: The issue says enough to show its subject, and neither it nor its repository's name speaks of Terraform.
  when:
    repository: '/'
    text: '(?s).{150}'
    unless:
      - repository: '(?i)terra(?:form|grunt)|tofu|\btf\b'
      - text: '(?i)terra(?:form|grunt)|tofu|\.tf\b|\b(?:azurerm|google|aws)_[a-z]|\bresource "|\b(?:the|on|every|each) (?:plan|apply)\b'

worth-asking:
  means: The issue is a bug report about Terraform, and not from a maintainer.
  when:
    matcher: reports-failure
    unless: [{matcher: opened-by-maintainer}, {signal: other-tool}, {signal: not-about-terraform}]

# Versions

regression:
  means: A release of the same major version is said to have worked.
  when: {matcher: regression}

worked-on-another-version:
  means: Any other release is said to have worked.
  when: {matcher: worked-on-another-version}

began-with-upgrade:
  means: The reporter says that it began with an upgrade, or names an earlier release that worked.
  when:
    - prose: '(?i)\b(?:after|since|when|upon|following|once) (?:\w+ ){0,2}(?:upgrad|bump|updat\w+ (?:to v?\d|(?:the |our )?(?:\w+ )?provider))|\b(?:I|we)(?:''ve| have| just| recently)* (?:upgraded|bumped)\b'
    - matcher: worked-on-earlier-version

downgraded:
  means: The reporter went back to an older release, or names a later one that worked.
  when:
    - prose: '(?i)\bdowngrad|\broll(?:ed|ing)? ?back\b|\b(?:revert\w*|went back|pinn\w+ (?:\S+ ){0,3}back) (?:\S+ ){0,3}to (?:v?\d|(?:an? |the )?(?:older|earlier|previous|lower))'
    - matcher: worked-on-later-version

# What the reporter is doing

create-fails:
  means: The reporter says that creating or applying something fails.
  when:
    prose: '(?i)\b(?:creat|apply|provision|deploy)\w*\b[^.\n]*\b(?:fail|error|reject|refus|400)|\b(?:fail\w*|cannot|can''t|unable|won''t|not)\b[^.\n]*\b(?:creat|provision|deploy)'

quota-permission-or-timeout:
  means: The issue speaks of a quota, a permission or a timeout, which could explain a failure that it does not paste.
  when: {text: '(?i)quota|permission|authoriz|\b40[134]\b|time[sd]? ?out'}

replaced-every-time:
  means: The reporter says that something is replaced on every run.
  when:
    prose: '(?i)\b(?:re-?creat|replac|destroy|rebuil)\w*[^.\n]*\b(?:every|each|always|again)\b|\b(?:every|each|always|keeps?|continu\w+ly|constantly|no matter|second (?:apply|plan|run)|(?:no|without(?: any)?) changes?)\b[^.\n]*\b(?:re-?creat|replac|destroy|rebuil)'

never-settles:
  means: The reporter says that the plan never comes out empty, or that something comes and goes.
  when:
    prose: '(?i)\bflap|\btoggl|on and off|comes and goes|ping.?pong|\bfight|flip.?flop|oscillat|alternat(?:e[sd]?|ing|ely)\b|back and forth|every (?:other|second)|never (?:settles?|reach|converges?|clean|empty|stabili)|(?:perpetual|permanent|constant|endless|perma) ?(?:diff|drift|change)|not idempotent|\b(?:every|each) (?:plan|apply|run)\b[^.\n]*\b(?:chang|updat|diff)|always (?:shows?|has|wants)|\bsecond (?:terraform )?(?:plan|apply|run)\b|\bkeeps? (?:on )?(?:chang|updat|modif|re-?appl|show|want)|\b(?:plan|apply|run)\w* again\b[^.\n]*\b(?:chang|updat|modif|diff)|\b(?:right|straight|immediately) after (?:an? |the )?appl'

hangs:
  means: The reporter says that a run never ends.
  when: {prose: '(?i)\b(?:hang|hung|freez|froze|stuck|spin|forever|never (?:finish|return|end))'}

intermittent:
  means: It fails only at times.
  when: {text: '(?i)\b(?:sporadic|intermittent|randomly|at random|random (?:\d|fail|err|run|time)|flak[ye]|occasional)'}

destroying:
  means: The run is a destroy.
  when:
    - text: '\b(?:terraform|tofu|terragrunt) (?:destroy|apply -destroy)\b|Plan: 0 to add'
      unless: {text: 'must be replaced|forces (?:replacement|new resource)|(?i:\bdestroy\b[^.\n]*\bworks)'}
    - prose: '(?i)\b(?:on|during|running|run|ran) (?:a )?destroy\b|\btear(?:ing)? ?down\b'

importing:
  means: The run is an import, or the reporter speaks of one.
  when:
    - text: '\b(?:terraform|tofu|terragrunt) import\b|Importing from ID'
    - prose: '(?i)\bimport(?:ing)?\b'

import-fails:
  means: The reporter tried an import, and it failed.
  when:
    - text: 'Cannot import non-existent|Resource already managed by Terraform'
    - prose: '(?i)\bimport\w*\b[^.\n]*\b(?:fail|error|crash|not work|n''t work|impossible)|(?:cannot|can''t|unable to) (?:be )?import'

access-lost:
  means: The reporter says that others have lost a role or access.
  when:
    prose: '(?i)\b(?:remov|wip|revok|strip|overwr|kick|clobber|delet|drop|eras|replac|took|take)\w* (?:\S+ ){0,4}(?:other|all|every\w*|existing|default|previous)\b[^.\n]*\b(?:member|user|group|account|agent|role|grant|binding|permission|access|owner|editor)|\b(?:member|user|group|account|agent|owner|editor|everyone|everybody|colleague|team)s?\b[^.\n]*\b(?:los[et]s?|no longer ha\w+|(?:were|was|got|gets?|are|is|been) (?:\w+ )?(?:removed|revoked|wiped|gone|dropped|deleted)|disappear\w*|vanish\w*)\b|\block(?:ed|s) (?:\w+ )?out\b'

lost-from-state:
  means: Something is said to have dropped out of the state.
  when:
    - text: '[Rr]emoving from state'
    - prose: '(?i)\b(?:provider|refresh|plan|upgrade|it) (?:\w+ )?(?:drop|remov|los[et]|forg[eo]t)\w* [^.\n]*\bstate|(?:disappear|vanish|drop|fall|fell)\w* (?:from|out of) (?:the )?state'

made-twice:
  means: The configuration declares the failing object twice, or the reporter says that it does.
  when:
    - matcher: declared-twice
    - prose: '(?i)\b(?:to create|create[sd]|declare[sd]|define[sd]|makes|made)\b[^.?\n]{0,60}\b(?:twice|two times)\b|\b(?:both|two|each)\b[^.\n]*\b(?:creates?|declares?|defines?|makes?)\b[^.\n]*\bsame\b|\bmodule\b[^.\n]*\b(?:also (?:creates|declares|makes)|(?:creates?|declares?|makes?) (?:(?:\w+ ){1,3}again|its own))'

later-run:
  means: The reporter speaks of a second run, or of one that was cut short.
  when:
    prose: '(?i)\b(?:second|next|subsequent|later|following) (?:\w+ )?(?:appl|run|attempt|time)|\bre-?r[au]n|\binterrupt|\bcancel|\btime[sd] ?out'

made-elsewhere:
  means: The reporter says that something was made by hand or by someone else, or that the state was lost.
  when:
    prose: '(?i)\b(?:manually|by hand|portal|console|colleague|another (?:team|pipeline|project|repo|workspace)|existing|already (?:have|had|created|deployed|there)|previous(?:ly)?|earlier|ago|last (?:week|month|year)|bicep|ARM template|az \w+)\b|(?:tf|\b)state\b'

same-state:
  means: The reporter says that things are in one state, or made in one run.
  when: {prose: '(?i)\b(?:same|one|single) (?:terraform )?(?:state|workspace|root module|stack|apply)\b'}

separate-states:
  means: The reporter says that something is in another state.
  when:
    prose: '(?i)\b(?:separate|different|another|its own|other) (?:terraform )?(?:states?|workspaces?|root modules?|stacks?)\b(?: [^pf]| from|[^ ]|$)'

on-cloud-machine:
  means: Terraform runs on a cloud's own machine, which has an identity attached.
  when:
    - prose: '(?i)\b(?:instance (?:profile|role)|task (?:execution )?role|IRSA|pod identity|attached (?:IAM )?(?:role|service account)|(?:role|service account) (?:is )?attached)\b'
    - prose: '(?i)\b(?:run|runs|running|runner|agent|from)\b[^.\n]{0,30}\b(?:on|in|inside|from) (?:an? |the |our )?(?:EC2|ECS|EKS|Fargate|CodeBuild|GCE|GKE|Compute Engine|Cloud (?:Build|Run|Shell))\b'

# What the reporter knows

tried-in-vain:
  means: The reporter says that something they tried made no difference.
  when: {matcher: tried-in-vain}

long-in-service:
  means: The reporter says that something has been on, or working, for weeks or longer.
  when: {matcher: long-in-service}

already-there:
  means: The reporter says that the subject has long been there, or works.
  subject: peering
  when:
    prose: '(?i)\bSUBJECT\b(?:[^.?\n]|\.\w)*\b(?:already (?:exist|work)|has been (?:there|in place|up|active)|existed|(?:is|shows?|as) \W?(?:active|in place)|dates (?:from|back)|(?:days|weeks|months|years?) ago|works? fine|(?:been|are|is) (?:working|authenticating|using)\b|healthy|(?:for|since) (?:\w+ ){0,2}(?:weeks|months|years?|20\d\d)\b)'

prescribes:
  means: The reporter names the subject as the fix, or says that the project or its users need to set it.
  subject: service_cidr
  when:
    prose: '(?i)(?:\b(?:you|we|users?|module|example|sample|tutorial|docs?|script|template|readme|code|lab) (?:\w+ )?(?:needs? to|should|must|ha(?:s|ve) to) (?:\w+ )?(?:add|set|use|pin|enable|include|specify|mention|declare|pass|change|pick|choose)\b|\b(?:fix|solution|work-?around)(?: is| was|:)|\bas a work-?around\b|\bhad to (?:add|set|use|pin|enable|change|switch|pick)\b)[^.?\n]{0,80}SUBJECT[^?\n]*(?:\.\s|\n|$)'
    unless:
      - prose: '(?i)\b(?:says?|said|told|tells)\b[^.\n]*SUBJECT|\bstill\b|\b(?:how|where) (?:to|do)\b'
      - signal: tried-in-vain

ruled-out:
  means: The reporter says that they have, or use, no such thing.
  subject: firewall
  when:
    prose: '(?i)(?:\b(?:no|not|never|without)|n''t)(?: (?:have|set|use|using|configure|behind|on|an?|any))* SUBJECT\b'

typo:
  means: The reporter speaks of a typo.
  when: {prose: '(?i)\b(?:typo|misspel)'}

points-at-code:
  means: The reporter links to the provider's source or names a place in it, or offers a patch.
  when:
    - text: 'github\.com/[\w.-]+/[\w.-]+/(?:blob|blame)/\S+\.go\b'
    - prose: '\b\w+\.go\b|\b(?:resource|expand|flatten)[A-Z]\w{3,}|\bd\.(?:Set|SetId|Get)\b|DiffSuppressFunc|CustomizeDiff|UseStateForUnknown'
    - prose: '(?i)\b(?:I|we)(?:''ve|''ll|''m| have| can| will| could| am)?(?: (?:happy|willing|going) to)? (?:open\w*|submit\w*|send|sent|rais\w+|prepar\w+|have|working on) (?:an? )?(?:PR|pull request|patch|fix)\b|\bhappy to (?:\w+ )?(?:an? )?(?:PR|pull request|patch)\b'

own-code-blamed:
  means: The reporter places the fault in an example or a module of the repository itself.
  when:
    - prose: '(?i)\b(?:your|(?:this|the) repo(?:sitory)?''?s(?: own)?|bundled|shipped) (?:[\w/-]+ ){0,2}(?:example|sample|module)|\bexamples?/[\w-]+|\b(?:example|sample|module)s? (?:in|from|of) (?:this|your) repo|\bfresh (?:clone|checkout) of\b|\b(?:cloned?|checkout|checked out)(?: of)? (?:this|your|the) repo'
    - prose: '(?i)\b(?:this|your|the) (?:sub-?)?module(?:''s)?(?: own| itself| still| currently)+\b|\b(?:this|your) (?:sub-?)?module(?:''s| (?:has|uses|declares|pins|lists|contains|includes|ships|carries|depends|lacks|does|is missing))|\bmodules/[\w-]+(?:/\w+\.tf)? (?:has|uses|declares|pins|requires|lacks|does|is missing)|\bin this repo|\bfresh clone|\bits own (?:sub-?)?module|\bonly this module|\bunmodified|\bunchanged example'
      signal: module-repository
    - prose: '(?i)\b(?P<before>(?:for|an|my|minimal|small|short) )?example\b(?P<after>:| (?:code|config|below))?(?:[^.]|\.\W|\.?$)'
      signal: module-repository
      captured: {before: {set: false}, after: {set: false}}

only-own-module-called:
  means: The configuration calls the repository's own module, and holds no other module, resource or pin.
  when: {matcher: only-own-module-called}

# What the reporter asks for

asks-for-option:
  means: The reporter asks that something be made configurable or optional, or speaks of the old behaviour.
  when: {prose: '(?i)\b(?:expose|configurable)\b|\bmake \S+ optional|\b(?:old|previous|\d\.x|v\d) behaviou?r'}

wants-no-credentials:
  means: The reporter means to run without credentials.
  when:
    prose: '(?i)\b(?:plan|validat|run|test)\w* (?:\w+ ){0,3}without (?:\w+ ){0,2}credentials|skip_credentials_validation'

asks-when:
  means: The reporter asks when something will be available.
  when:
    prose: '(?i)\bwhen (?:will|is|does|can)\b[^?\n]*\b(?:available|roll|arrive|reach|land|release)|\bETA\b|\broll.?out\b|release tracker'

asks-module-to-follow:
  means: On a module's repository, the reporter knows of a change in the provider, or asks the module to support it.
  when:
    prose: '(?i)\b(?:deprecated|removal|renamed|backport|patch|support for)|\bcompatib[^?\n]*(?:\.\s|\n|$)|(?:\d|\.x|provider|has|have) (?:dropped|removed)|\b(?:dropped|removed) (?:in|from|by|with)\b'
    signal: module-repository
