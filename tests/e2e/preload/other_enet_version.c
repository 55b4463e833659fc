/* For LD_PRELOAD: ENet seems to be another version than Hoist was built with, so Hoist uses its
 * public API alone. */
__attribute__((visibility("default"))) unsigned enet_linked_version(void);

unsigned enet_linked_version(void)
{
    return 0;
}
