match:
  - title: The plugin crashes
    says: [disk.expandDisk, 'disk/disk.go#L4']
    body: |
      ```
      Stack trace from the terraform-provider-acme_v1.0.0_x5 plugin:

      panic: interface conversion: interface {} is nil, not string

      goroutine 7 [running]:
      github.com/acme/terraform-provider-acme/disk.expandDisk(0xc000123400)
          github.com/acme/terraform-provider-acme/disk/disk.go:4 +0x1a4
      ```
    facts:
      releases:
        acme/acme:
          v1.0.0:
            disk/disk.go: |
              package disk

              func expandDisk(raw any) string {
                  return raw.(string)
              }
silent:
  - title: The release has no such line
    body: |
      ```
      Stack trace from the terraform-provider-acme_v1.0.0_x5 plugin:

      panic: interface conversion: interface {} is nil, not string

      goroutine 7 [running]:
      github.com/acme/terraform-provider-acme/disk.expandDisk(0xc000123400)
          github.com/acme/terraform-provider-acme/disk/disk.go:40 +0x1a4
      ```
    facts:
      releases:
        acme/acme:
          v1.0.0:
            disk/disk.go: |
              package disk

              func expandDisk(raw any) string {
                  return raw.(string)
              }
  - title: A build with no tag
    body: |
      ```
      Stack trace from the terraform-provider-acme_v9.9.9_x5 plugin:

      panic: interface conversion: interface {} is nil, not string

      goroutine 7 [running]:
      github.com/acme/terraform-provider-acme/disk.expandDisk(0xc000123400)
          github.com/acme/terraform-provider-acme/disk/disk.go:4 +0x1a4
      ```
    facts:
      releases:
        acme/acme:
          v1.0.0:
            disk/disk.go: |
              package disk

              func expandDisk(raw any) string {
                  return raw.(string)
              }
