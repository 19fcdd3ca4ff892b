import { useState } from "preact/hooks";
import type { Box, Tile } from "../../api/types";
import { BoxPicker, FIRST_BOX } from "../../canvas/BoxPicker";
import { Dialog, openDialog } from "../../ui/Dialog";
import { Form } from "../../ui/Form";

function RegionDialog({ tile, close }: { tile: Tile; close: (box?: Box) => void }) {
  const [box, setBox] = useState(FIRST_BOX);
  return (
    <Dialog title="Search for a part of this photo" wide onClose={close}>
      <Form submit="Find more of this" onSubmit={() => close(box)} onCancel={() => close()}>
        <p class="muted">Draw a box around what you are looking for, or move this one.</p>
        <BoxPicker tile={tile} box={box} onChange={setBox} />
      </Form>
    </Dialog>
  );
}

export function askForRegion(tile: Tile): Promise<Box | undefined> {
  return openDialog<Box>((close) => <RegionDialog tile={tile} close={close} />);
}
