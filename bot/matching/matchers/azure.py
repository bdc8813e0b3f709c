"""Matchers for the Azure responses."""

import re
from collections.abc import Iterator
from contextlib import suppress

from bot.matching.context import ConditionResult, MatchContext, header, shown, unknown
from bot.matching.matchers.base import error_text, matcher, no, quote, yes
from bot.model import Evidence
from bot.reading.hcl.configuration import type_of
from bot.reading.hcl.parser import Block
from bot.reading.hcl.values import step_into, text_of

_SHORT_SIZE = re.compile(
    r"(?:standard[ -])?(?P<family>[a-z]{1,3})(?P<rest>\d{1,3}(?:-\d{1,2})?[a-uw-z]{0,6})"
    r"(?P<accelerator>[_ ][a-uw-z]{1,3}\d{1,4}[a-z]?)?(?:[_ ]?v(?P<generation>\d))?(?P<promo>_promo)?",
    re.IGNORECASE,
)
_SIZE_ARGUMENTS = (
    ("resource", "azurerm_kubernetes_cluster*", "**.vm_size"),
    ("resource", "azurerm_virtual_machine", "vm_size"),
    ("resource", "azurerm_virtual_machine_scale_set", "sku.name"),
    ("resource", "azurerm_*_virtual_machine", "size"),
    ("resource", "azurerm_*_virtual_machine_scale_set", "sku*"),
    ("module", "*", "**.*size"),
    ("loose", "*", "**.vm_size"),
)
_SIZE_IN_COMMAND = re.compile(
    r"""(?:--(?:node-vm-size|size|vm-sku)[ =]|\bvmSize["']? ?: ?)(?:["']([\w -]{2,30})["']|([\w-]{2,30}))"""
)
_SIZE_IN_WORDS = re.compile(
    r'\b(?P<a>[\w-]{2,30})"? (?:instead of|rather than|and not|not) "?Standard_(?P=a)\b'
    r'|\bStandard_(?P<b>[\w-]{2,30})"? (?:instead of|rather than|and not|not) "?(?P=b)\b'
    r'|\b(?:vm_size|size|sku) ?= ?"(?P<c>[\w -]{2,30})"'
)
_ANOTHER_IDENTITY = re.compile(r"(?:data\.)?azurerm_(?!client_config)")
_KEY_ARGUMENTS = (
    ("resource", "azurerm_kubernetes_cluster", "**.key_data"),
    ("module", "*", "*ssh*key*"),
    ("loose", "*", "**.key_data"),
)


def _key_types(context: MatchContext) -> Iterator[tuple[str, Evidence]]:
    """`ed25519`, `other` or `unknown` for each SSH key that is given to a cluster."""
    configuration = context.report.configuration
    for kind, glob, path in _KEY_ARGUMENTS:
        for setting in (
            each for block in context.blocks(kind, glob) for each in configuration.settings(block, path)
        ):
            clue, evidence = text_of(setting.value), shown(setting)
            for target in configuration.targets(setting.source):
                for source in (
                    *configuration.settings(target, "algorithm"),
                    *configuration.settings(target, "filename"),
                ):
                    clue, evidence = text_of(source.value), shown(source)
            if named := re.search(r"ssh-ed25519|[\w.-]{0,40}ed25519[\w.-]{0,40}", clue, re.IGNORECASE):
                is_sk = re.search(r"sk-ssh|ed25519[_-]sk", clue)
                if clue.startswith("ssh-"):
                    evidence = Evidence(line=setting.line, text=f'{setting.name} = "{named[0]} ..."')
                yield "other" if is_sk else "ed25519", evidence
            else:
                yield "other" if re.search(r"rsa|ecdsa|BEGIN ", clue, re.IGNORECASE) else "unknown", evidence


@matcher(needs="ed25519")
def aks_key_is_ed25519(context: MatchContext) -> ConditionResult:
    """The SSH key given to the cluster is Ed25519, by its text, its file's name or its `tls_private_key`."""
    found = next((evidence for kind, evidence in _key_types(context) if kind == "ed25519"), None)
    return yes(found) if found else unknown("no key is shown to be Ed25519")


@matcher()
def aks_key_is_other(context: MatchContext) -> ConditionResult:
    """The SSH key given to the cluster is shown to be of another type than Ed25519."""
    found = next((evidence for kind, evidence in _key_types(context) if kind == "other"), None)
    return yes(found) if found else unknown("no key is shown to be of another type")


def _configured_sizes(context: MatchContext) -> Iterator[tuple[str, str, Evidence]]:
    """Each VM size in the configuration or in a command, with its argument's name."""
    configuration = context.report.configuration
    for kind, glob, path in _SIZE_ARGUMENTS:
        for setting in (
            each for block in context.blocks(kind, glob) for each in configuration.settings(block, path)
        ):
            if isinstance(setting.value, str) and (kind != "module" or setting.value[:1].isalpha()):
                yield setting.value, setting.name, shown(setting)
    text = context.report.text
    for found in _SIZE_IN_COMMAND.finditer(text.text):
        yield found[1] or found[2], "", quote(text, found)


@matcher(gives=("size", "corrected", "argument"))
def unprefixed_vm_size(context: MatchContext) -> ConditionResult:
    """A VM size lacks `Standard_`: the captured `size` if the error names one, else one that is configured."""
    sizes = list(_configured_sizes(context))
    if named := context.value("size"):
        same = [each for each in sizes if each[0].lower() == named.lower()]
        if not same and any(size.lower() == f"standard_{named.lower()}" for size, _, _ in sizes):
            return no("the configuration has the prefix")
        sizes = same or [(named, "", Evidence(line=0, text=""))]
    elif not sizes:
        prose = context.report.prose
        sizes = [
            (each[each.lastgroup or 0], "", quote(prose, each))
            for each in _SIZE_IN_WORDS.finditer(prose.text)
        ]
    for size, argument, evidence in sizes:
        if short := _SHORT_SIZE.fullmatch(size):
            name = short["family"].upper() + short["rest"].lower()
            parts = [
                name,
                (short["accelerator"] or " ")[1:].upper(),
                short["generation"] and f"v{short['generation']}",
            ]
            corrected = "_".join(filter(None, ["Standard", *parts, short["promo"] and "Promo"]))
            return yes(
                evidence, size=size, corrected=corrected, **({"argument": argument} if argument else {})
            )
    return no("no size lacks its prefix") if sizes else unknown("no VM size is shown")


@matcher(needs="container", gives=("total",))
def container_cpu_below_one(context: MatchContext) -> ConditionResult:
    """The `cpu` of all containers of a wholly shown container group, or of `az container create`, totals under 1."""
    configuration = context.report.configuration
    groups = context.blocks("resource", "azurerm_container_group")
    shares: list[list[tuple[str, Evidence]]] = []
    for group in groups:
        containers = [block for block in group.blocks if type_of(block) == "container"]
        settings = configuration.settings(group, "container.cpu")
        if (
            not group.whole
            or len(settings) != len(containers)
            or any(block.type == "dynamic" for block in containers)
        ):
            return unknown(f"not every container of {group.address} is shown")
        shares.append([(text_of(setting.value), shown(setting)) for setting in settings])
    text = context.report.text
    if not groups and (found := re.search(r"az container create .{0,600}?(--cpu[ =]([\d.]+))", text.text)):
        shares.append([(found[2], Evidence(line=text.line_at(found.start(1)), text=found[1]))])
    with suppress(ValueError):
        for share in filter(None, shares):
            if 0 < (total := round(sum(float(cpu) for cpu, _ in share), 6)) < 1:
                return yes(*(evidence for _, evidence in share), total=f"{total:g}")
        if any(shares):
            return no("the containers total at least 1 CPU")
    return unknown("the CPU total cannot be worked out")


@matcher()
def parent_just_created(context: MatchContext) -> ConditionResult:
    """The log shows that the captured `id`, or its parent, was created in the same run."""
    text = context.report.text
    for found in re.finditer(r"Creation complete after \w+ \[id=([^\]\s]{1,400})\]", text.text):
        if f"{context.value('id').replace('|', '/')}/".lower().startswith(found[1].lower().rstrip("/") + "/"):
            return yes(quote(text, found))
    return no("the log shows no such creation")


@matcher()
def provider_is_azurerm(context: MatchContext) -> ConditionResult:
    """The error belongs to the azurerm provider's own block, by its location or for want of another provider."""
    if context.error and context.error.address and "provider" not in context.error.text:
        return no(f"the error names {context.error.address}")
    if named := re.search(
        r'provider\["[^"]*/([\w-]+)"\]|\bin (\w+) "([\w-]+)"|\bprovider\.([a-z]+):', error_text(context)
    ):
        name = named[1] or named[4] or (named[3] if named[2] == "provider" else f"a {named[2]}")
        return yes() if name == "azurerm" else no(f"the error belongs to {name}")
    setting = f"{context.report.issue.repository} {context.report.text.text}".lower()
    if "azurerm" in setting or ("azure" in setting and "azurestack" not in setting):
        return yes()
    return unknown("nothing shows which provider it is")


@matcher()
def features_are_set(context: MatchContext) -> ConditionResult:
    """A default azurerm provider block is shown under its usual name, and every azurerm block has `features`."""
    configuration = context.report.configuration
    blocks = configuration.named("provider", "azurerm")[:20]
    required = [
        each
        for block in configuration.named("terraform")[:10]
        for each in configuration.settings(block, "required_providers.*")
    ]
    if any(
        each.name != "azurerm" and text_of(step_into(each.value, "source")).endswith("/azurerm")
        for each in required
    ):
        return no("azurerm has another local name")
    default = next((block for block in blocks if not block.argument("alias")), None)
    if default and all(any(type_of(inner) == "features" for inner in block.blocks) for block in blocks):
        return yes(header(default))
    return no("a provider configuration has no features block")


@matcher()
def vault_grant_is_awaited(context: MatchContext) -> ConditionResult:
    """The failing Key Vault item depends on a grant of the kind that its vault asks for."""
    configuration = context.report.configuration
    by_role = re.search(r"Rbac|RBAC|Caller is not authorized", error_text(context)) is not None
    kinds = ("azurerm_key_vault_secret", "azurerm_key_vault_key", "azurerm_key_vault_certificate")
    for item in [context.failing_block] if context.failing_block else context.blocks("resource", *kinds)[:10]:
        for reference in sorted(configuration.dependencies(item)):
            if reference.startswith(
                "azurerm_role_assignment." if by_role else "azurerm_key_vault_access_policy."
            ):
                grant = configuration.at(reference)
                if not grant or _is_enough(
                    context, grant, item.labels[0].rpartition("_")[2], item.type == "data"
                ):
                    return yes(header(grant or item))
    return no("the item waits for no sufficient grant")


def _is_enough(context: MatchContext, grant: Block, item: str, reads_only: bool) -> bool:
    configuration = context.report.configuration
    holder = grant.argument("principal_id") or grant.argument("object_id")
    if holder and any(_ANOTHER_IDENTITY.match(each) for each in configuration.references(holder.source)):
        return False
    if grant.labels[0] == "azurerm_role_assignment":
        role = configuration.text(grant, "role_definition_name")
        subject = {"secret": "Secrets", "key": "Crypto", "certificate": "Certificates"}.get(item, "")
        enough = ["Administrator", f"{subject} Officer", *([f"{subject} User"] if reads_only else [])]
        return role is None or role.removeprefix("Key Vault ") in enough
    needed = re.search(r"does not have \w+ (\w+) permission", error_text(context))
    for setting in configuration.settings(grant, f"{item}_permissions"):
        if not isinstance(setting.value, list):
            return True
        return (needed[1] if needed else "get").lower() in [text_of(each).lower() for each in setting.value]
    return not grant.whole


@matcher()
def version_is_offered(context: MatchContext) -> ConditionResult:
    """Pasted output of `az aks get-versions` lists the captured `version`."""
    text = context.report.text
    version = re.escape(context.value("version"))
    listing = (
        r"az aks get-versions -(?:(?!az aks|Error|not supported|grep"
        rf"|[A-Z][a-z]+ [a-z]+ [a-z]+ ).){{0,1000}}?(?<![\d.]){version}(?!\d)"
    )
    found = re.search(listing, text.text, re.DOTALL) if version else None
    return yes(quote(text, found)) if found else no("no pasted list has the version")
