/** Invented addresses, as people paste them. Phone numbers are from the ranges kept for fiction. */
export const EXAMPLES = {
  "United States":
    "Ship to: Maya Okafor\n1847 NW Lovejoy St, Apt 5C\nPortland, Oregon 97209\n(503) 555-0148",
  Canada: "Étienne Roy, 4-2150 rue Sherbrooke Est, Montréal QC H2K 1C7",
  Britain: "Ms Imogen Hale\nFlat 3, Alder House\n27 Station Road\nHorsforth, Leeds LS18 5NT",
  Australia: "7/362 chapel st south yarra vic 3141",
  France: "Atelier Brume SARL\nBât. B, 17 bis avenue Jean Jaurès\n69364 Lyon Cedex 07",
  Germany: "Frau Lena Vogt, Lindenstraße 24a, 2. OG, 50674 Köln, Deutschland",
  "A signature":
    "Kind regards,\nTom Bradshaw | Fernhill Studio Ltd\n12 Queen Square, Bristol BS1 4NT\n" +
    "T: 0117 496 0321 | tom@example.com",
  "Not an address": "Thanks again for dinner, see you on the 14th!",
};
