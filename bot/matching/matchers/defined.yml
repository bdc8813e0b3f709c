# Matchers that are written in conditions. Repositories' files name them, also where no built-in response does.

acls-are-enabled:
  means: Ownership controls turn ACLs on, and the ACL is ordered after them; or a module's inputs do both.
  when:
    - config:
        module: '*'
        has: {control_object_ownership: {set: true}, object_ownership: {set: true}}
        unless: [{has: {control_object_ownership: false}}, {has: {object_ownership: BucketOwnerEnforced}}]
    - config:
        module: '*'
        has: {'[!c]*_object_ownership': {set: true}}
        unless: {has: {'*_object_ownership': {matches: '^(?:false|BucketOwnerEnforced)$'}}}
    - config:
        resource: aws_s3_bucket_acl
        has: {bucket: {capture: bucket}}
        depends_on:
          resource: aws_s3_bucket_ownership_controls
          unless: [{has: {rule.object_ownership: BucketOwnerEnforced}}, {has: {bucket: {differs_from: bucket}}}]

cluster-in-same-state:
  means: The `kubernetes` provider takes its host from a cluster that this configuration manages.
  when:
    - config: {provider: kubernetes, has: {host: {target: {resource: '*cluster', module: '*'}}}}
    - config: {provider: kubernetes, has: {host: {target: {data: '*', depends_on: {resource: '*cluster', module: '*'}}}}}
    - config:
        - {provider: kubernetes, has: {host: {expression: '\bdata\.(?P<read>\w*cluster\w*)\.'}}}
        - {resource: '*cluster*', capture: cluster}
      captured: {cluster: {matches: '^(?P<made>\w+)'}, made: {same_as: read}}

connection-is-awaited:
  means: The Cloud SQL instance already depends on a private services connection for its own network.
  when:
    config:
      resource: google_sql_database_instance
      module: '*sql*'
      has: {'**.private_network': {capture: network}}
      depends_on:
        resource: google_service_networking_connection
        module: ['*private?service*', '*psa', '*psa[-/]*']
        unless: {has: {network: {differs_from: network}}}

failing-block-has-project:
  means: The resource that the error names has a project; or, where it names none, every shown one has.
  when:
    - config: {failing: true, has: {project: {set: true}}}
    - config: {resource: google_*, data: google_*}
      captured: {address: {set: false}}
      unless: {config: {resource: google_*, data: google_*, unless: {has: {project: {set: true}}}}}

namespace-is-listed:
  means: The configuration already registers the captured `namespace`.
  when:
    - config: {provider: azurerm, has: {resource_providers_to_register: {same_as: namespace}}}
    - config: {provider: azurerm, has: {resource_providers_to_register: {known: false}}}
    - config: {resource: azurerm_resource_provider_registration, has: {name: {same_as: namespace}}}
    - config: {resource: azurerm_resource_provider_registration, has: {name: {known: false}}}

no-acl-configured:
  means: Buckets or modules are shown whole, and none of them has an ACL.
  when:
    config: {resource: aws_s3_*, module: '*/s3-bucket/*'}
    unless:
      - captured: {address: {matches: '^aws_s3_bucket_acl\.'}}
      - config: {resource: aws_s3_bucket_acl}
      - config: {resource: aws_s3_*, module: '*/s3-bucket/*', unless: {lacks: ['*acl*', '*grant*']}}

no-error-pasted:
  means: The issue holds no marked error message.
  when: {missing: error}

other-project-named:
  means: The reporter gives a project number that is not the captured `project`, or says that it is not theirs.
  when:
    - prose: '\b(?P<number>\d{11,13})\b'
      unless: {captured: {number: {same_as: project}}}
      captured: {number: {set: true}}
    - prose: '(?:not|n''t|never)(?: \w+){0,2} (?:my|our|mine|ours|the same|recogni[sz]e|seen)\b|\b(?:different|another|unknown) project'

role-is-custom:
  means: The captured `role` is the id of a custom role in the configuration.
  gives: role_resource
  when:
    - config: {resource: google_*_iam_custom_role, capture: role_resource, has: {role_id: {same_as: role}}}
    # The role itself is not shown. A name such as `storage.admin` is then a predefined role's.
    - config:
        resource: google_*_iam_*
        data: google_iam_policy
        module: '*'
        has:
          '**.role*':
            known: false
            expression: '(?P<role_resource>google_\w+_iam_custom_role\.[\w-]+)(?:\[[^\]]*\])?\.role_id\b|module\.\S+\.custom_role_id\b'
      captured: {role: {matches: '^(?:custom|[a-z]*(?:[^a-z.]|$))'}}
    - config:
        module: '*'
        has:
          bindings:
            known: false
            expression: '(?P<role_resource>google_\w+_iam_custom_role\.[\w-]+)(?:\[[^\]]*\])?\.role_id\b|module\.\S+\.custom_role_id\b'
      captured: {role: {matches: '^(?:custom|[a-z]*(?:[^a-z.]|$))'}}

service-cidr-differs:
  means: The reporter set a service range, and the captured `range` in the error is another.
  when:
    - config: {has: {'**.*service_cidr*': {differs_from: range}}}
      unless: {config: {has: {'**.*service_cidr*': {same_as: range}}}}
    - text: '(?:--service-cidr[ =]|serviceCidr"? ?: ?)["'']?(?P<given>[\d./]{9,18})'
      captured: {given: {differs_from: range}}
