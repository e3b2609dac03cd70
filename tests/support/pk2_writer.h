// Packing a folder into a .pk2, encrypted with the usual password.
#ifndef SUPPORT_PK2_WRITER_H
#define SUPPORT_PK2_WRITER_H

void pk2_pack(const char *folder, const char *archive);

#endif
