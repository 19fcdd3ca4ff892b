import type { paths } from "./schema";

type Json<T> = T extends { content: { "application/json": infer Body } } ? Body : never;
type Search = paths["/api/v1/search"]["post"];

export type Session = Json<paths["/api/v1/session"]["get"]["responses"][200]>;
export type User = NonNullable<Session["user"]>;
export type Status = Json<paths["/api/v1/status"]["get"]["responses"][200]>;
export type Concept = Json<paths["/api/v1/concepts"]["get"]["responses"][200]>[number];
export type Photo = Json<paths["/api/v1/photos/{id}"]["get"]["responses"][200]>;
export type Tile = Omit<Json<Search["responses"][200]>["results"][number], "score"> & {
  score?: number | null;
  /** A few words that the grid shows on the photo. */
  note?: string;
};
export type SearchPage = { results: Tile[]; next: string | null };
export type SearchBody = Json<NonNullable<Search["requestBody"]>>;
export type Filters = Json<NonNullable<paths["/api/v1/timeline"]["post"]["requestBody"]>>;

/** Left, top, right and bottom, in fractions of the photo as displayed. */
export type Box = [number, number, number, number];
export type Term = { concept?: string; word?: string; icon?: string; box: Box; not?: boolean };
/** The body of `POST search`. Its layout is an OR of ANDs. */
export type Query = Omit<SearchBody, "layout"> & { layout?: Term[][] };
