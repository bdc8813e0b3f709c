"""Matchers for the AWS responses."""

import re
from collections.abc import Iterator

from bot.matching.context import ConditionResult, MatchContext, header, shown, unknown
from bot.matching.matchers.base import matcher, no, quote, yes
from bot.model import Evidence
from bot.reading.hcl.parser import Block
from bot.reading.hcl.values import text_of

_CERTIFICATE_ARN = re.compile(r"arn:aws:acm:([a-z]{2}-[a-z]+-\d):")


@matcher(needs=r"aws_security_group_rule|vpc_security_group_\w+_rule", gives=("group", "direction"))
def rules_inline_and_separate(context: MatchContext) -> ConditionResult:
    """A security group has inline rules, and a separate rule resource for the same direction."""
    configuration = context.report.configuration
    rules = configuration.named("resource", "aws_security_group_rule")
    rules += configuration.named("resource", "aws_vpc_security_group_*gress_rule")
    for rule in rules[:50]:
        direction = configuration.text(rule, "type") or rule.labels[0].split("_")[-2]
        owner = rule.argument("security_group_id")
        for group in (
            configuration.targets(owner.source) if owner and direction in ("ingress", "egress") else ()
        ):
            if group.type == "resource" and group.labels[0] == "aws_security_group":
                inline = [setting for setting in configuration.settings(group, direction) if setting.is_set]
                if inline:
                    return yes(shown(inline[0]), header(rule), group=group.address, direction=direction)
    return no("no group has both kinds of rule in one direction")


def _region_of(context: MatchContext, certificate: Block) -> tuple[str | None, Evidence]:
    configuration = context.report.configuration
    name = configuration.provider_name(certificate) if certificate.type != "module" else "aws"
    if mapping := certificate.argument("providers"):
        passed = re.search(r'\baws"? *= *"?(aws[\w.-]*)', mapping.source)
        name = passed[1] if passed else ""
    providers = [
        each for each in configuration.named("provider", "aws") if configuration.provider_name(each) == name
    ]
    for block in [certificate, *providers[:1]]:
        for setting in configuration.settings(block, "region"):
            return setting.value if isinstance(setting.value, str) else None, shown(setting)
    return None, header(certificate)


def _viewer_regions(context: MatchContext) -> Iterator[tuple[str | None, Evidence]]:
    """The region of each certificate that a distribution is given; None where it is not shown."""
    configuration = context.report.configuration
    users = context.blocks("resource", "aws_cloudfront_distribution") or [
        *context.blocks("module", "*"),
        configuration.loose,
    ]
    for setting in (each for block in users for each in configuration.settings(block, "**.*acm_cert*arn")):
        if literal := _CERTIFICATE_ARN.search(text_of(setting.value)):
            yield literal[1], Evidence(line=setting.line, text=f'{setting.name} = "{literal[0]}..."')
            continue
        targets = [
            each
            for each in configuration.targets(setting.source)
            if each.type in ("resource", "data", "module")
        ]
        for validation in [each for each in targets if each.labels[0] == "aws_acm_certificate_validation"]:
            issued = validation.argument("certificate_arn")
            targets = (configuration.targets(issued.source) if issued else []) or [validation]
        certificates = [
            each for each in targets if "acm" in f"{each.labels[0]} {configuration.text(each, 'source')}"
        ]
        yield _region_of(context, certificates[0]) if certificates else (None, shown(setting))


@matcher(gives=("region",))
def certificate_outside_us_east_1(context: MatchContext) -> ConditionResult:
    """Gives the region, other than us-east-1, of the ACM certificate that a CloudFront distribution uses."""
    regions = list(_viewer_regions(context))
    text = context.report.text
    made_here = context.report.configuration.named("resource", "aws_acm*")
    if (
        not made_here
        and not any(region for region, _ in regions)
        and not re.search(r"\baws_a?lb|load ?balancer|\bALB\b", text.text)
    ):
        regions = [(found[1], quote(text, found)) for found in _CERTIFICATE_ARN.finditer(text.text)]
    if any(region == "us-east-1" for region, _ in regions):
        return no("the certificate is in us-east-1")
    for region, evidence in regions:
        if region and re.fullmatch(r"(?!cn-)[a-z]{2}-[a-z]+-\d", region):
            return yes(evidence, region=region)
    return unknown("the certificate's region is not shown")


@matcher()
def concurrency_has_room(context: MatchContext) -> ConditionResult:
    """Pasted account settings leave more unreserved than the captured `minimum` and every shown reservation."""
    text, configuration = context.report.text, context.report.configuration
    found = re.search(r"UnreservedConcurrentExecutions\W{1,4}(\d{1,9})", text.text)
    if not found:
        return unknown("the account's settings are not shown")
    blocks = context.blocks("resource", "aws_lambda_function") + context.blocks("module", "*")
    values = [
        each.value
        for block in blocks
        for each in configuration.settings(block, "*reserved_concurrent_executions")
    ]
    wanted = sum(value for value in values if isinstance(value, float)) or 1
    minimum = context.value("minimum")
    has_room = int(found[1]) - wanted >= (int(minimum) if minimum.isdecimal() else 100)
    return yes(quote(text, found)) if has_room else no("the reservation does not fit")
